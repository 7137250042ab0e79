import {
  actorSchema,
  authoritySchema,
  type Actor,
} from 'backstage-plugin-api-readiness-common/internal';
import { z } from 'zod';
import type { Rule } from './types';
import { PLACEHOLDER } from './wording';

const MAX_TEXT_LENGTH = 1000;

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

/** A module's cause as a rule. It overrules any denial, keeps its facts, and replaces its advice. */
export const ruleOf = ({ pattern, action, ...cause }: Cause): Rule => ({
  ...cause,
  signs: [pattern],
  fix: action,
  overrules: authoritySchema.options,
  keepsDiagnosis: true,
  isInconclusive: true,
  cause: undefined,
  likelyCauses: undefined,
  commands: undefined,
  fixManifest: undefined,
  escalate: undefined,
});
