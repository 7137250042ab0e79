import {
  countOf,
  nextStep,
  type Instance,
} from 'backstage-plugin-api-readiness-common/internal';
import { causeOf, groupEvidence } from '../details';
import type { Check } from '../types';

const NEWEST = 3;
/** One in five. Kept as a divisor, so that the threshold is exact. */
const ONE_IN = 5;

const isBad = ({ state }: Instance) =>
  state === 'failing' || state === 'silent';

function describe(bad: Instance[], settled: number): string {
  const silent = bad.filter(({ state }) => state === 'silent').length;
  const be = bad.length === 1 ? 'is' : 'are';
  const subject =
    settled === 1
      ? 'Its only settled instance'
      : `${bad.length} of ${countOf(settled, 'instance')}`;
  if (silent === bad.length)
    return `${subject} ${bad.length === 1 ? 'has' : 'have'} no current status`;
  return `${subject} ${be} failing${silent > 0 ? ' or without status' : ''}`;
}

export const instancesFailing: Check = ({ instances, team, causes }) => {
  const bad = instances.notable.filter(isBad);
  if (bad.length === 0) return [];
  const settled = bad.length + instances.counts.healthy;
  const isCommon = bad.length * ONE_IN >= settled;
  // Creation times are in whole seconds. In a tie the healthy one counts as newer, so that no order of reading condemns an API.
  const third = bad
    .map(({ createdAt = '' }) => createdAt)
    .sort()
    .at(-NEWEST);
  const isNew =
    !isCommon && third !== undefined && !instances.hasHealthySince(third);
  return [
    {
      code: 'instances-failing',
      effect: isCommon || isNew ? 'degrades' : 'notice',
      message: `${describe(bad, settled)}${isNew ? ', among them the three newest' : ''}.`,
      ...(isCommon || isNew
        ? nextStep(
            team,
            'open the instances, and start from the root cause of each.',
          )
        : nextStep(
            'Requesters',
            'open your instance to see its root cause. Most others work.',
          )),
      ...groupEvidence(bad.map(causeOf), causes),
    },
  ];
};
