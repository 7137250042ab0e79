import type {
  FindingDetail,
  Incident,
  Party,
} from 'backstage-plugin-api-readiness-common/internal';
import { objectKey } from '../model/EstateView';
import { unique, uniqueBy } from '../util/json/values';
import { compareNames } from '../util/strings/phrases';
import { capDetails } from './capDetails';
import type { RecognisedCause } from './causes/types';
import { detailsOf, type Evidence } from './details';
import { incidentIdOf, isShared, stepForCause } from './failuresByCause';
import type { CheckContext } from './types';

const MIN_OBJECTS = 2;
const MAX_INCIDENTS = 50;

/** One API's part in an incident. */
interface Part {
  api: string;
  team: Party;
  cause: RecognisedCause;
  count: number;
  /** The first few objects that fail. An instance and the instance that composes it fail on the same one. */
  objects: string[];
  since?: string;
  details: FindingDetail[];
}

const earliest = (times: (string | undefined)[]) =>
  times.reduce(
    (first, time) => (time && (!first || time < first) ? time : first),
    undefined,
  );

export const bySize = (a: Incident, b: Incident): number =>
  b.instances - a.instances || compareNames(a.id, b.id);

function startOf({
  instance: { nodes, cause = 0 },
}: Evidence): string | undefined {
  return nodes[cause].errorSince ?? nodes[cause].since;
}

function incidentOf(
  estate: string,
  estateId: string,
  parts: Part[],
  previous: Incident[],
): Incident {
  const { cause } = parts.find(part => part.cause.actor) ?? parts[0];
  const id = incidentIdOf(estateId, cause);
  const teams = uniqueBy(
    parts.map(({ team }) => team),
    ({ label }) => label,
  );
  const details = parts
    .flatMap(({ api, details: own }) => own.map(detail => ({ ...detail, api })))
    .sort((a, b) => (b.count ?? 0) - (a.count ?? 0));
  return {
    id,
    estate,
    apis: parts.map(({ api }) => api).sort(),
    instances: parts.reduce((sum, { count }) => sum + count, 0),
    // An incident keeps its start time when the first instance to fail is deleted.
    since: earliest([
      previous.find(known => known.id === id)?.since,
      ...parts.map(({ since }) => since),
    ]),
    causeId: cause.id,
    cause: cause.general.summary,
    ...stepForCause(
      cause,
      teams.length === 1
        ? teams[0]
        : { actor: 'platform', label: "The APIs' owners" },
    ),
    actor: cause.actor,
    ...capDetails(details),
  };
}

/** Joins the failures of an estate's APIs by cause.  */
export class IncidentIndex {
  readonly #partsByApi = new Map<string, Part[]>();

  update({ api, team, failures, causes }: CheckContext): void {
    const parts = failures.flatMap(({ cause, evidence }) =>
      cause && isShared(cause)
        ? {
            api: api.id,
            team,
            cause,
            count: evidence.length,
            objects: evidence
              .slice(0, MIN_OBJECTS)
              .map(({ node, instance }) =>
                node?.name ? objectKey(node) : instance.id,
              ),
            since: earliest(evidence.map(startOf)),
            details: detailsOf(evidence, causes),
          }
        : [],
    );
    this.#partsByApi.set(api.id, parts);
  }

  /** The largest first. */
  list(estate: string, estateId: string, previous: Incident[]): Incident[] {
    const byCause = Map.groupBy(
      [...this.#partsByApi.values()].flat(),
      ({ cause }) => cause.key,
    );
    return [...byCause.values()]
      .filter(
        parts =>
          parts.some(({ count }) => count >= MIN_OBJECTS) ||
          unique(parts.flatMap(({ objects }) => objects)).length >= MIN_OBJECTS,
      )
      .map(parts => incidentOf(estate, estateId, parts, previous))
      .sort(bySize)
      .slice(0, MAX_INCIDENTS);
  }
}
