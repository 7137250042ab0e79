import {
  labelOfApi,
  VERDICT_LABELS,
  type ReviewItem,
  type Verdict,
} from 'backstage-plugin-api-readiness-common/internal';
import { readinessOn } from '../../verdicts/report';
import type { EstateStatus } from '../../verdicts/types';
import type { PlatformApi } from '../../repository/types';

const DISTANCE: Record<Verdict, number> = {
  usable: 0,
  unproven: 0,
  degraded: 1,
  blocked: 2,
  'not-installed': 3,
  unknown: Infinity,
};

/** The estate where a parked task's APIs are closest to being testable: by verdict, then by what must be fixed or rolled out. */
export function nearestEstate(
  apis: PlatformApi[],
  statuses: EstateStatus[],
): ReviewItem['nearest'] {
  if (apis.length === 0) return undefined;
  const ranked = statuses
    .map(status => {
      const cells = apis
        .map(api => ({ api, ...readinessOn(status, api.id) }))
        .sort((a, b) => DISTANCE[b.verdict] - DISTANCE[a.verdict] || 0);
      const { packages = [], verdictBases = {} } = status.assessment ?? {};
      const needed = apis
        .flatMap(api => verdictBases[api.id]?.packages ?? [])
        .map(({ name }) => name);
      // Do not count an observed defect: seeing it on an estate makes it no harder to fix there.
      const blocks = cells
        .flatMap(cell => cell.findings)
        .filter(
          ({ effect, code }) =>
            effect === 'blocks' && code !== 'defect-observed',
        );
      const chores =
        blocks.length +
        packages.filter(
          ({ name, state }) => state === 'drifted' && needed.includes(name),
        ).length;
      return {
        name: status.name,
        worst: cells[0],
        distance: DISTANCE[cells[0].verdict],
        chores,
      };
    })
    .filter(({ distance }) => distance < Infinity)
    .sort((a, b) => a.distance - b.distance || a.chores - b.chores);
  if (ranked.length === 0) return undefined;

  const [{ distance, chores, worst }] = ranked;
  const clear = `No known problems${chores === 0 ? ', and no package has drifted from its pin' : ', but a package has drifted from its pin'}.`;
  return {
    estates: ranked
      .filter(other => other.distance === distance && other.chores === chores)
      .map(({ name }) => name),
    reason:
      distance === 0
        ? clear
        : `${labelOfApi(worst.api)} is ${VERDICT_LABELS[worst.verdict].toLowerCase()} on ${ranked[0].name}. ${worst.next ?? worst.reason}`,
  };
}
