import {
  actorSchema,
  type Actor,
} from 'backstage-plugin-api-readiness-common/internal';
import { z } from 'zod';
import { shorten } from '../strings/phrases';

const MAX_TEXT_LENGTH = 1000;
const MAX_GROUP_LENGTH = 200;
const PLACEHOLDER = /\{(\w+)\}/g;

/** A known reason for an error. `summary` and `action` may name the pattern's groups as `{name}`. @public */
export interface Cause {
  id: string;
  /** Matched against the redacted error, unescaped and on one line. */
  pattern: RegExp;
  actor: Actor;
  /** What went wrong, in one sentence. */
  summary: string;
  /** What the actor can do about it now. */
  action: string;
}

/** A cause whose texts are filled in from one error. */
export type MatchedCause = Omit<Cause, 'pattern'>;

/** The empty alternative always matches, and a match lists every group. */
const groupsOf = ({ source, flags }: RegExp) =>
  Object.keys(new RegExp(`${source}|`, flags).exec('')?.groups ?? {});

const textSchema = z.string().trim().min(1).max(MAX_TEXT_LENGTH);

export const causeSchema: z.ZodType<Cause> = z
  .strictObject({
    id: z
      .string()
      .max(100)
      .regex(/^[a-z][a-z\d/-]*$/),
    pattern: z
      .instanceof(RegExp)
      .refine(
        ({ global, sticky }) => !global && !sticky,
        'It must not have the g or y flag',
      ),
    actor: actorSchema,
    summary: textSchema,
    action: textSchema,
  })
  .superRefine(({ pattern, summary, action }, context) => {
    for (const [, name] of `${summary} ${action}`.matchAll(PLACEHOLDER))
      if (!groupsOf(pattern).includes(name))
        context.addIssue(`The pattern has no group named "${name}"`);
  });

/** The first row that matches. `text` must be redacted already, since parts of it are quoted. */
export function matchCause(
  text: string,
  causes: readonly Cause[],
): MatchedCause | undefined {
  for (const { id, pattern, actor, summary, action } of causes) {
    const match = pattern.exec(text);
    if (!match) continue;
    const fill = (template: string) =>
      template.replace(PLACEHOLDER, (_, name: string) =>
        shorten(match.groups?.[name] ?? '', MAX_GROUP_LENGTH),
      );
    return { id, actor, summary: fill(summary), action: fill(action) };
  }
  return undefined;
}
