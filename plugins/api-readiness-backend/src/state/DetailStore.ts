import { hash } from 'node:crypto';
import {
  yieldToEventLoop,
  type Capped,
  type EstateAssessment,
  type PastCap,
} from 'api-readiness-engine';
import type { FindingDetail } from 'backstage-plugin-api-readiness-common';
import type { Knex } from 'knex';
import { fromColumn, inBatches } from './columns';
import { isDetail } from './shapes';

interface DetailRow {
  estate: string;
  /** A hash of `body`, so a row never changes. */
  id: string;
  body: string;
}

/** In a stored assessment, `details` is empty and `ids` names their rows. */
type StoredPastCap = PastCap & { ids?: string[] };
type DetailsById = Map<string, FindingDetail>;

function mapPastCaps(
  assessment: EstateAssessment,
  change: (pastCap: StoredPastCap) => StoredPastCap,
): EstateAssessment {
  const map = <T extends Capped>(one: T): T =>
    one.pastCap ? { ...one, pastCap: change(one.pastCap) } : one;
  const apis = Object.entries(assessment.apis).map(
    ([id, api]) => [id, { ...api, findings: api.findings.map(map) }] as const,
  );
  return {
    ...assessment,
    apis: Object.fromEntries(apis),
    incidents: assessment.incidents?.map(map),
  };
}

// Most findings are the same objects from one write to the next.
const knownIds = new WeakMap<PastCap, string[]>();
const idOf = (detail: FindingDetail) =>
  hash('sha256', JSON.stringify(detail), 'base64url').slice(0, 16);

/** Takes the details past each cap out of an assessment. */
export function splitDetails(assessment?: EstateAssessment): {
  stored?: EstateAssessment;
  details: DetailsById;
} {
  const details: DetailsById = new Map();
  const stored =
    assessment &&
    mapPastCaps(assessment, pastCap => {
      const ids = knownIds.get(pastCap) ?? pastCap.details.map(idOf);
      knownIds.set(pastCap, ids);
      ids.forEach((id, index) => details.set(id, pastCap.details[index]));
      return { cap: pastCap.cap, details: [], ids };
    });
  return { stored, details };
}

/** The details of findings and incidents past their caps. There may be thousands, so only new ones are written and read. */
export class DetailStore {
  /** What was last loaded, by estate. */
  readonly #loaded = new Map<string, DetailsById>();

  constructor(private readonly knex: Knex) {}

  async replace(estate: string, details: DetailsById): Promise<void> {
    const stored = new Set(await this.#of(estate).pluck('id'));
    for (const ids of inBatches([...stored].filter(id => !details.has(id))))
      await this.#of(estate).whereIn('id', ids).delete();
    for (const batch of inBatches(
      [...details].filter(([id]) => !stored.has(id)),
    )) {
      await this.knex<DetailRow>('finding_details').insert(
        batch.map(([id, detail]) => ({
          estate,
          id,
          body: JSON.stringify(detail),
        })),
      );
      await yieldToEventLoop();
    }
  }

  /** Puts the details back into a stored assessment. A row is missing only if the assessment has been replaced since. */
  async join(
    estate: string,
    stored: EstateAssessment,
  ): Promise<EstateAssessment> {
    const wanted = [
      ...Object.values(stored.apis).flatMap(api => api.findings),
      ...(stored.incidents ?? []),
    ].flatMap(
      (one: { pastCap?: StoredPastCap } & Capped) => one.pastCap?.ids ?? [],
    );
    const details: DetailsById = new Map();
    for (const id of wanted) {
      const known = this.#loaded.get(estate)?.get(id);
      if (known) details.set(id, known);
    }
    for (const ids of inBatches(
      wanted.filter(id => !details.has(id)),
      500,
    )) {
      for (const { id, body } of await this.#of(estate).whereIn('id', ids)) {
        const detail = fromColumn(body, isDetail);
        if (detail) details.set(id, detail);
        // The estate's next write stores a damaged row again.
        else await this.#of(estate).where({ id, body }).delete();
      }
      await yieldToEventLoop();
    }
    this.#loaded.set(estate, details);
    return mapPastCaps(stored, ({ cap, ids = [] }) => ({
      cap,
      details: ids.flatMap(id => details.get(id) ?? []),
    }));
  }

  #of(estate: string) {
    return this.knex<DetailRow>('finding_details').where({ estate });
  }
}
