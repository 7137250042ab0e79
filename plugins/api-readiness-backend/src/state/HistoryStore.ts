import {
  fingerprint,
  type HistoryEntries,
  type SeenProof,
} from 'api-readiness-engine';
import {
  storableText,
  type Lane,
  type SetupChange,
  type Span,
} from 'backstage-plugin-api-readiness-common/internal';
import type { Knex } from 'knex';
import { fromColumn, inBatches, upsertRows } from './columns';
import { applyFilter, type RowFilter } from './filter';
import { isProof, isSetupChange, isSpan } from './shapes';
import { readPage, type StoredPage } from './readPage';

interface SpanRow {
  id: number;
  key: string;
  estate: string;
  api: string;
  until: string | null;
  body: string;
}

type LaneKey = Pick<Lane, 'estate' | 'api'>;

interface ChangeRow extends LaneKey {
  id: string;
  at: string;
  body: string;
}

/** As the indexes spell them. An open span ends after any time, and a proof's position follows its criterion's key. */
const [END, CRITERION] = [
  "coalesce(until, '9999')",
  'substr(criterion, 1, 24)',
];
const MAX_COUNTED = 10_000;

const proofsIn = (rows: { body: string }[]) =>
  rows
    .flatMap(row => fromColumn(row.body, isProof) ?? [])
    .sort((a, b) => (a.position ?? 0) - (b.position ?? 0));

const keyOf = ({ estate, api }: LaneKey) => `${estate} ${storableText(api)}`;

function fromRow({ body, until }: SpanRow): Span[] {
  const span = fromColumn(body, isSpan);
  return span ? [{ ...span, until: until ?? undefined }] : [];
}

/** Past verdicts, changes of setup, and the proofs that were seen. */
export class HistoryStore {
  constructor(private readonly knex: Knex) {}

  /** Oldest first. */
  async allOn(estate: string): Promise<Span[]> {
    return (await this.#spans().where({ estate }).orderBy('id')).flatMap(
      fromRow,
    );
  }

  async currentOn(estate: string): Promise<Span[]> {
    return (await this.#spans().where({ estate }).whereNull('until')).flatMap(
      fromRow,
    );
  }

  /** Newest first. `before` is the `lastKey` of the page before. `known` is a filter that leaves out few spans. */
  async page(
    filter: RowFilter,
    {
      limit,
      before,
      since,
      known,
    }: { limit: number; before?: number; since?: string; known?: RowFilter },
  ): Promise<StoredPage<Span, number>> {
    const query = this.#spans().where(inner => applyFilter(inner, filter));
    // The double negation keeps SQLite from choosing an index by it, and then reading every span.
    if (known) query.whereNot(inner => applyFilter(inner, { not: known }));
    if (since) query.whereRaw(`${END} > ?`, [since]);
    const { rows, last, ...counted } = await readPage<SpanRow>(query, {
      limit,
      orderBy: ['id'],
      direction: 'desc',
      after: before === undefined ? undefined : [before],
      maxTotal: MAX_COUNTED,
    });
    return { ...counted, items: rows.flatMap(fromRow), lastKey: last?.id };
  }

  /** Each lane's newest spans and changes, newest first, and the change with the id `include`. Its cost does not grow with history. */
  async newestOf(
    lanes: LaneKey[],
    limits: { spans: number; changes: number },
    include?: string,
  ): Promise<(LaneKey & { spans: Span[]; changes: SetupChange[] })[]> {
    const spans = await this.#ofEach<SpanRow>(lanes, () =>
      this.#spans().orderBy('id', 'desc').limit(limits.spans),
    );
    const changes = await this.#ofEach<ChangeRow>(lanes, () =>
      this.#changes().orderBy('at', 'desc').limit(limits.changes),
    );
    const included = await this.#ofEach<ChangeRow>(include ? lanes : [], () =>
      this.#changes().where({ id: include }),
    );
    return lanes.map(lane => {
      const of = <T>(rows: Map<string, T[]>) => rows.get(keyOf(lane)) ?? [];
      return {
        ...lane,
        spans: of(spans)
          .sort((a, b) => b.id - a.id)
          .flatMap(fromRow),
        changes: [
          ...of(changes).filter(({ id }) => id !== include),
          ...of(included),
        ]
          .sort((a, b) => Date.parse(b.at) - Date.parse(a.at))
          .flatMap(({ body }) => fromColumn(body, isSetupChange) ?? []),
      };
    });
  }

  /** Runs a query once for each lane, in few statements. */
  async #ofEach<T extends LaneKey>(
    lanes: LaneKey[],
    query: () => Knex.QueryBuilder,
  ): Promise<Map<string, T[]>> {
    const rows: T[][] = [];
    for (const batch of inBatches(lanes))
      rows.push(
        await this.knex.unionAll(
          batch.map(({ estate, api }) =>
            this.knex.select('*').from(
              query()
                .where({ estate, api: storableText(api) })
                .as('lane'),
            ),
          ),
        ),
      );
    return Map.groupBy(rows.flat(), keyOf);
  }

  async addChanges(
    estate: string,
    changes: NonNullable<HistoryEntries['changes']>,
  ): Promise<void> {
    const rows = changes.flatMap(({ change, apis }) =>
      apis.map(api => ({
        estate,
        api: storableText(api),
        id: change.id,
        at: change.at,
        body: JSON.stringify(change),
      })),
    );
    for (const batch of inBatches(rows))
      await this.#changes().insert(batch).onConflict().ignore();
  }

  /** The spans must be of one estate, oldest first. Each ends its API's previous span. */
  async addSpans(spans: Span[]): Promise<void> {
    for (const batch of inBatches(spans)) {
      const keyed = batch.map(span => ({
        ...span,
        key: fingerprint(span),
        body: JSON.stringify(span),
      }));
      const stored = await this.#spans()
        .whereIn(
          'key',
          keyed.map(({ key }) => key),
        )
        .pluck('key');
      const fresh = keyed.filter(({ key }) => !stored.includes(key));
      if (fresh.length === 0) continue;
      const firsts = fresh.filter(
        (span, index) =>
          fresh.findIndex(({ api }) => api === span.api) === index,
      );
      for (const [until, ended] of Map.groupBy(firsts, span => span.from)) {
        await this.#spans()
          .where({ estate: ended[0].estate })
          .whereIn(
            'api',
            ended.map(({ api }) => storableText(api)),
          )
          .whereNull('until')
          .update({ until });
      }
      await upsertRows(
        this.knex,
        'spans',
        ['key'],
        fresh.map((span, index) => ({
          key: span.key,
          estate: span.estate,
          api: storableText(span.api),
          until:
            fresh.slice(index + 1).find(({ api }) => api === span.api)?.from ??
            null,
          body: span.body,
        })),
      );
    }
  }

  async proofs(where: { estate?: string } = {}): Promise<SeenProof[]> {
    return proofsIn(
      await this.knex('proofs').where(where).orderBy('estate').select('body'),
    );
  }

  /** The proofs of these criteria: on every estate, or only enough to tell that each has been proven. */
  async proofsOf(
    criteria: string[],
    estates: 'all' | 'one',
  ): Promise<SeenProof[]> {
    const rows: { body: string }[][] = [];
    for (const keys of inBatches(criteria, 500)) {
      const own = () =>
        this.knex('proofs').whereRaw(
          `${CRITERION} in (${keys.map(() => '?')})`,
          keys,
        );
      const firsts = own()
        .groupByRaw(CRITERION)
        .select(this.knex.raw(`${CRITERION} as key, min(estate) as first`));
      rows.push(
        await (
          estates === 'all'
            ? own().orderBy('estate')
            : this.knex(firsts.as('firsts')).joinRaw(
                `join proofs on ${CRITERION} = key and estate = first`,
              )
        ).select('body'),
      );
    }
    return proofsIn(rows.flat());
  }

  /** A stored proof is never changed, unless it is damaged. Later proofs of the same criterion have their position in their key. */
  async saveProofs(proofs: SeenProof[]): Promise<void> {
    for (const proof of proofs) {
      const key = {
        estate: proof.estate,
        criterion: [proof.criterion, proof.position].join(' ').trim(),
      };
      const stored = await this.knex('proofs').where(key).first('body');
      if (fromColumn(stored?.body ?? null, isProof)) continue;
      await this.knex('proofs')
        .insert({ ...key, body: JSON.stringify(proof) })
        .onConflict(['estate', 'criterion'])
        .merge();
    }
  }

  /** A deleted estate's open spans are deleted with the last of its ended spans. */
  async prune(endedBefore: string): Promise<void> {
    await this.#changes().where('at', '<', endedBefore).delete();
    await this.#spans().whereRaw(`${END} < ?`, [endedBefore]).delete();
    await this.#spans()
      .whereRaw(`${END} = '9999'`)
      .whereNotIn('estate', this.knex('estates').select('name'))
      .whereNotExists(
        this.knex('spans as ended')
          .whereRaw('ended.estate = spans.estate')
          .whereNotNull('until'),
      )
      .delete();
  }

  #changes() {
    return this.knex<ChangeRow>('setup_changes');
  }

  #spans() {
    return this.knex<SpanRow>('spans');
  }
}
