import type { Verdict } from 'backstage-plugin-api-readiness-common/internal';

export const VERDICT_MEANINGS: Record<Verdict, string> = {
  usable:
    'A healthy instance on this estate runs what a new request would get.',
  unproven:
    'No problem is known, but no healthy instance shows that a new request would work. You can request it.',
  degraded:
    'Something is wrong on this estate. You can request it, but your request may fail.',
  blocked:
    "A new request would fail, or the API's owner has stopped requests. The portal refuses it, unless the owner overrides the block.",
  unknown:
    'The portal cannot read this estate, or something that the verdict depends on. It refuses requests until it can.',
  'not-installed':
    'This estate does not have the API, so you cannot request it there.',
};

export const TERMS = {
  Estates:
    'An estate is a Kubernetes cluster. An API can work on one estate and fail on another.',
  'Next steps':
    "What would improve each estate's verdict, and who can do it. Most steps are for the API's owner.",
  Narrowings:
    "A narrowing is an accepted exception to one of the platform's rules. Read it to see what you accept by using this API.",
  'Known defects':
    "A defect is a known fault that affects this API, usually a vendor's. Some affect only certain requests or estates.",
  'Open criteria':
    "Acceptance criteria in this API's tasks that are not ticked yet. They do not change a verdict.",
  Records:
    'The tasks, decisions and issues that are about this API. They do not change a verdict.',
  'Pinned packages':
    'A pin is the version of a Crossplane package that Git says should run.',
  'Old data':
    'The estate was last read over a day ago, so the verdict may have changed.',
};
export type Term = keyof typeof TERMS;

export const isTerm = (text: string): text is Term =>
  Object.hasOwn(TERMS, text);
