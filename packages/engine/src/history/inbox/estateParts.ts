import {
  deliveryObjectName,
  nextStep,
  nextStepOf,
  oldDataAge,
  type Delivery,
  type Finding,
  type Incident,
  type Readiness,
} from 'backstage-plugin-api-readiness-common/internal';
import type { PlatformApi } from '../../repository/types';
import { isStructural } from '../../verdicts/causes/structuralCauses';
import { readinessOn, reportIncidents } from '../../verdicts/report';
import type { EstateStatus } from '../../verdicts/types';
import type { Part } from './types';

/** Their message is about something that APIs share, such as a package, and counts no instances. */
const SHARED_CODES: Finding['code'][] = [
  'controller-down',
  'package-unavailable',
  'kind-unserved',
];

/** One API on the estate. */
interface Cell extends Readiness {
  api: PlatformApi;
  deciding?: Finding;
}

const saying = (finding: Finding) => ({
  message: finding.message,
  ...nextStepOf(finding),
});

export const causeOfDelivery = (delivery: Delivery): unknown[] => [
  deliveryObjectName(delivery.cause ?? delivery),
];

function incidentParts(incidents: Incident[], cells: Cell[]): Part[] {
  // One estate's incidents can read alike and still have different causes.
  const alike = Map.groupBy(incidents, ({ causeId, cause, apis }) =>
    JSON.stringify([causeId, cause, isStructural(causeId) && apis[0]]),
  );
  return [...alike].flatMap(([wording, group]) =>
    group.flatMap((incident, index): Part | [] => {
      const apis = cells
        .filter(
          ({ api, deciding }) =>
            incident.apis.includes(api.id) ||
            deciding?.incident === incident.id,
        )
        .map(({ api }) => api);
      if (apis.length === 0) return [];
      return {
        type: 'incident',
        cause: [wording, index],
        apis,
        message: incident.cause,
        ...nextStepOf(incident),
        since: incident.since,
        incident,
      };
    }),
  );
}

/** An API that composes a blocked one quotes that API's reason, and shares its cause. */
function rootOf(cell: Cell, blocked: Cell[]): Cell {
  const { verdict, reason, deciding } = cell;
  const isInherited =
    verdict === 'blocked' && deciding?.code === 'dependency-blocked';
  const isRoot = (other: Cell) =>
    other.deciding?.code !== 'dependency-blocked' &&
    reason.endsWith(other.reason);
  return (isInherited && blocked.find(isRoot)) || cell;
}

function verdictParts(cells: Cell[], incidents: Incident[]): Part[] {
  const blocked = cells.filter(({ verdict }) => verdict === 'blocked');
  return cells.flatMap((cell): Part | [] => {
    const { verdict: type } = cell;
    if (type !== 'blocked' && type !== 'degraded') return [];
    const { api, deciding } = rootOf(cell, blocked);
    if (!deciding || incidents.some(({ id }) => id === deciding.incident))
      return [];
    const { code, defect, causeId, message } = deciding;
    const own = SHARED_CODES.includes(code) ? [message] : [api.id, causeId];
    return {
      type,
      cause: defect ? [defect] : [code, ...own],
      apis: [cell.api],
      ...saying(deciding),
    };
  });
}

/** What cannot be seen is listed, so that it never looks as if there were nothing to do. */
function unknownParts(cell: Cell, now: number): Part[] {
  const { api, verdict, deciding, lastKnown } = cell;
  if ((lastKnown ?? cell).verdict === 'not-installed') return [];
  const about = { type: 'unknown' as const, apis: [api] };
  if (verdict === 'unknown' && deciding)
    return [{ ...about, cause: [deciding.message], ...saying(deciding) }];
  const age = oldDataAge(cell, now);
  if (!age) return [];
  return [
    {
      ...about,
      cause: ['old'],
      message: `The snapshot was taken ${age}, so anything since then is missing here.`,
      ...nextStep('Portal operator', 'take a new snapshot.'),
    },
  ];
}

function noticeParts({ api, findings }: Cell): Part[] {
  return findings.flatMap((finding): Part | [] => {
    const { code, delivery, details = [] } = finding;
    if (code === 'delivery-stuck' && delivery)
      return {
        type: 'delivery',
        cause: causeOfDelivery(delivery),
        apis: [api],
        since: delivery.since,
        ...saying(finding),
      };
    // The details are the instances that are applied at the version.
    if (code === 'version-deprecated' && details.length > 0)
      return {
        type: 'deprecated',
        cause: [api.id, details[0].summary],
        apis: [api],
        ...saying(finding),
      };
    return [];
  });
}

/** What one estate shows of these APIs. */
export function estateParts(
  status: EstateStatus,
  apis: PlatformApi[],
  now: number,
): Part[] {
  const cells = apis.map((api): Cell => {
    const readiness = readinessOn(status, api.id);
    const deciding = readiness.findings.find(({ isDeciding }) => isDeciding);
    return { ...readiness, api, deciding };
  });
  const incidents = reportIncidents([status]);
  return [
    ...incidentParts(incidents, cells),
    ...verdictParts(cells, incidents),
    ...cells.flatMap(cell => unknownParts(cell, now)),
    ...cells.flatMap(noticeParts),
  ].map(part => ({ ...part, estate: status.name }));
}
