import {
  actorSchema,
  type Actor,
} from 'backstage-plugin-api-readiness-common/internal';
import { z } from 'zod';
import { shorten } from '../../util/strings/phrases';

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
  /**
   * The same two sentences without groups, for readers who may not see the error, and for an error
   * that lacks one of the groups. By default such a reader sees `<name>` in place of `{name}`.
   */
  general?: { summary: string; action: string };
  /** The groups that tell one fix from another, such as `{account}`. By default, all that the texts name. */
  key?: string;
}

/** A row of the table. Ours may have several patterns, and no actor. */
export interface Row extends Omit<Cause, 'pattern' | 'actor'> {
  pattern: RegExp | RegExp[];
  actor?: Actor;
  /** Each instance needs a fix of its own, however alike the errors are. */
  isPerInstance?: boolean;
}

/** Why an error happened, and who can remove the cause. */
export interface RecognisedCause {
  id: string;
  /** Absent if the error does not show who has to act. */
  actor?: Actor;
  summary: string;
  action: string;
  /** The same for errors that one fix would end, whichever instance they are about. */
  key: string;
  /** Each instance needs a fix of its own, even where the errors, and so the keys, are equal. */
  isPerInstance?: boolean;
  /** The summary and the action without any name from the error. Anyone may read these. */
  general: { summary: string; action: string };
}

/** The empty alternative always matches, and a match lists every group. */
const groupsOf = ({ source, flags }: RegExp) =>
  Object.keys(new RegExp(`${source}|`, flags).exec('')?.groups ?? {});

const textSchema = z.string().trim().min(1).max(MAX_TEXT_LENGTH);
const generalTextSchema = textSchema.refine(
  text => text.search(PLACEHOLDER) < 0,
  'It must not name a group',
);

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
    general: z
      .strictObject({ summary: generalTextSchema, action: generalTextSchema })
      .optional(),
    key: textSchema.optional(),
  })
  .superRefine(({ pattern, summary, action, key = '' }, context) => {
    for (const [, name] of `${summary} ${action} ${key}`.matchAll(PLACEHOLDER))
      if (!groupsOf(pattern).includes(name))
        context.addIssue(`The pattern has no group named "${name}"`);
  });

/** Drops request ids, times and hashes, which differ between two reports of one error. */
export const withoutIds = (text: string): string =>
  text.replace(/[\w:.-]{8,}/g, word => (/\d/.test(word) ? '' : word));

function fillIn(
  row: Row,
  groups: Partial<Record<string, string>>,
  text: string,
): RecognisedCause {
  const { id, actor, summary, action, general, isPerInstance } = row;
  const isComplete = (template: string) =>
    [...template.matchAll(PLACEHOLDER)].every(([, name]) => groups[name]);
  const fill = (template: string) =>
    template.replace(PLACEHOLDER, (_, name: string) =>
      shorten(groups[name] ?? '', MAX_GROUP_LENGTH),
    );
  const say = (part: 'summary' | 'action') =>
    general && !isComplete(row[part]) ? general[part] : fill(row[part]);
  const key = row.key ?? `${summary} ${action}`;
  // Without the names that tell two causes apart, only errors that read alike are known to be one.
  const isKeyKnown = !isPerInstance && (!general || isComplete(key));
  return {
    id,
    actor,
    summary: say('summary'),
    action: say('action'),
    key: `${id} ${fill(key)}${isKeyKnown ? '' : withoutIds(text)}`,
    isPerInstance,
    general: general ?? {
      summary: summary.replace(PLACEHOLDER, '<$1>'),
      action: action.replace(PLACEHOLDER, '<$1>'),
    },
  };
}

/** The first row that matches. `text` must be redacted already, since parts of it are quoted. */
export function matchCause<T extends Row>(
  text: string,
  rows: readonly T[],
): { row: T; cause: RecognisedCause } | undefined {
  for (const row of rows) {
    for (const pattern of [row.pattern].flat()) {
      const match = pattern.exec(text);
      if (match) return { row, cause: fillIn(row, match.groups ?? {}, text) };
    }
  }
  return undefined;
}
