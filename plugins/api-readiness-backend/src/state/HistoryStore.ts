import { fingerprint, type SeenProof } from 'api-readiness-engine';
import {
  storableText,
  type Span,
} from 'backstage-plugin-api-readiness-common/internal';
import type { Knex } from 'knex';
import { fromColumn, inBatches } from './columns';
import { applyFilter, type RowFilter } from './filter';
import { isProof, isSpan } from './shapes';
import { readPage, type StoredPage } from './readPage';

interface SpanRow {
  id: number;
  key: string;
  estate: string;
  api: string;
  until: string | null;
  body: string;
}

function fromRow({ body, until }: SpanRow): Span[] {
  const span = fromColumn(body, isSpan);
  return span ? [{ ...span, until: until ?? undefined }] : [];
}

/** Past verdicts, and the proofs that were seen. */
export class HistoryStore {
  constructor(private readonly knex: Knex) {}

  async currentOn(estate: string): Promise<Span[]> {
    return (await this.#spans().where({ estate }).whereNull('until')).flatMap(
      fromRow,
    );
  }

  /** Newest first. `before` is the `lastKey` of the page before. */
  async page(
    filter: RowFilter,
    {
      limit,
      before,
      since = '',
    }: { limit: number; before?: number; since?: string },
  ): Promise<StoredPage<Span, number>> {
    const { rows, total, last } = await readPage<SpanRow>(
      this.#spans()
        .where(inner => applyFilter(inner, filter))
        .where(inner => inner.whereNull('until').orWhere('until', '>', since)),
      {
        limit,
        orderBy: ['id'],
        direction: 'desc',
        after: before === undefined ? undefined : [before],
      },
    );
    return { items: rows.flatMap(fromRow), total, lastKey: last?.id };
  }

  /** The spans must be of one estate, oldest first. Each ends its API's previous span. */
  async addSpans(spans: Span[]): Promise<void> {
    for (const batch of inBatches(spans)) {
      const stored = await this.#spans()
        .whereIn('key', batch.map(fingerprint))
        .pluck('key');
      const fresh = batch.filter(span => !stored.includes(fingerprint(span)));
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
      await this.#spans().insert(
        fresh.map((span, index) => ({
          key: fingerprint(span),
          estate: span.estate,
          api: storableText(span.api),
          until:
            fresh.slice(index + 1).find(({ api }) => api === span.api)?.from ??
            null,
          body: JSON.stringify(span),
        })),
      );
    }
  }

  async proofs(where: { estate?: string } = {}): Promise<SeenProof[]> {
    const rows = await this.knex('proofs')
      .where(where)
      .orderBy('estate')
      .select('body');
    return rows
      .flatMap(row => fromColumn(row.body, isProof) ?? [])
      .sort((a, b) => (a.position ?? 0) - (b.position ?? 0));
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
    await this.#spans().where('until', '<', endedBefore).delete();
    await this.#spans()
      .whereNotIn('estate', this.knex('estates').select('name'))
      .whereNotIn(
        'estate',
        this.#spans().whereNotNull('until').select('estate'),
      )
      .delete();
  }

  #spans() {
    return this.knex<SpanRow>('spans');
  }
}
