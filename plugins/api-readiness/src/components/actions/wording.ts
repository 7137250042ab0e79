import type { ownerActionSchema } from 'backstage-plugin-api-readiness-common/internal';

type Mistake = NonNullable<
  ReturnType<typeof ownerActionSchema.safeParse>['error']
>['issues'][number];

/** By its key in an action, each field's label. */
export const LABELS = {
  apis: 'APIs',
  effect: 'Effect',
  estates: 'Estates',
  explanation: 'Explanation',
  id: 'Id',
  reason: 'Reason',
  signature: 'Signature',
  title: 'Title',
  until: 'Last day',
  url: 'Link',
};

export function describeMistake(mistake: Mistake): string {
  const key = String(mistake.path.findLast(part => typeof part === 'string'));
  const label = key in LABELS ? LABELS[key as keyof typeof LABELS] : key;
  if (mistake.code === 'too_small')
    return mistake.origin === 'array'
      ? `Choose at least one under ${label}.`
      : `Fill in ${label}.`;
  if (mistake.code === 'too_big')
    return `${label} is over its limit of ${mistake.maximum}.`;
  return key === 'until'
    ? `${label} must be a date.`
    : `${label} ${mistake.message}.`;
}
