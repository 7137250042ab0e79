import type { ownerActionSchema } from 'backstage-plugin-api-readiness-common/internal';

type InputError = NonNullable<
  ReturnType<typeof ownerActionSchema.safeParse>['error']
>['issues'][number];

/** Each field's label, by the field's key in an action. */
export const LABELS = {
  apis: 'APIs',
  effect: 'Effect',
  estates: 'Estates',
  explanation: 'Explanation',
  id: 'Id',
  reason: 'Reason',
  signature: 'Signature',
  title: 'Title',
  until: 'End date',
  url: 'Link',
};

export function describeInputError(issue: InputError): string {
  const key = String(issue.path.findLast(part => typeof part === 'string'));
  const label = key in LABELS ? LABELS[key as keyof typeof LABELS] : key;
  if (issue.code === 'too_small')
    return issue.origin === 'array'
      ? `Choose at least one under ${label}.`
      : `Fill in ${label}.`;
  if (issue.code === 'too_big')
    return `${label} is over its limit of ${issue.maximum}.`;
  return key === 'until'
    ? `${label} must be a date.`
    : `${label} ${issue.message}.`;
}
