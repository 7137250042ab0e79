import {
  nextStepOf,
  type Finding,
  type Incident,
  type Readiness,
} from 'backstage-plugin-api-readiness-common/internal';
import { uniqueBy } from '../util/json/values';
import { capDetails } from './capDetails';
import { controllerDownSince, NOT_RUNNING } from './checks/controllerDown';
import type { CheckContext } from './types';

/** An API, and the finding that decides its verdict. */
interface Part {
  api: string;
  finding: Finding;
  since?: string;
}

/** Makes one incident of all the APIs that one controller blocks, with those that compose them. No instance need fail. */
export class ControllerIncidents {
  readonly #parts = new Map<string, Part>();

  update(context: CheckContext, { findings }: Readiness): void {
    const api = context.api.id;
    const finding = findings.find(({ isDeciding }) => isDeciding);
    const isOwn = finding?.code === 'controller-down';
    const since = isOwn ? controllerDownSince(context) : undefined;
    if (finding?.incident) this.#parts.set(api, { api, finding, since });
    else this.#parts.delete(api);
  }

  list(estate: string, previous: Incident[]): Incident[] {
    const byId = Map.groupBy(
      this.#parts.values(),
      ({ finding }) => finding.incident ?? '',
    );
    return [...byId].flatMap(([id, parts]) => {
      const own = parts.filter(one => one.finding.code === 'controller-down');
      const finding = own.at(0)?.finding;
      // One API's idle request does not show that the fault is shared.
      if (!finding?.causeId) return [];
      if (finding.causeId !== NOT_RUNNING && own.length < 2) return [];
      const details = uniqueBy(
        own.flatMap(({ api, finding: { details: some = [] } }) =>
          some.map(detail => ({ ...detail, api })),
        ),
        ({ api, summary, namespace, count }) =>
          JSON.stringify([summary, namespace, count && api]),
      );
      return {
        id,
        estate,
        apis: parts.map(({ api }) => api).sort(),
        instances: 0,
        // A new start time would be notified as a new incident.
        since:
          previous.find(known => known.id === id)?.since ??
          own.map(({ since }) => since).sort()[0],
        causeId: finding.causeId,
        cause: finding.message,
        ...nextStepOf(finding),
        actor: finding.actor,
        ...capDetails(details),
      };
    });
  }
}
