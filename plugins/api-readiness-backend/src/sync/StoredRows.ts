import type { ContentRow, RowChanges } from '../state/ContentStore';

/** Which of an estate's rows one table holds. A write that failed may or may not have been stored, so it keeps two bounds. */
export class StoredRows {
  readonly #surely: Set<string>;
  readonly #possibly: Set<string>;

  /** @param loaded - The rows of what was loaded. One that is damaged, or holds text that is now hidden, is not among them. */
  constructor(ids: string[], loaded: ContentRow[]) {
    this.#possibly = new Set(ids);
    this.#surely = new Set(
      loaded.map(({ id }) => id).filter(id => this.#possibly.has(id)),
    );
  }

  /** What to write so that the table holds exactly these rows. Call `markSaved` once that has worked. */
  changesTo(rows: ContentRow[]): Required<RowChanges> {
    const wanted = new Map(rows.map(row => [row.id, row]));
    const added = [...wanted.values()].filter(row => !this.#surely.has(row.id));
    const removedIds = [...this.#possibly].filter(id => !wanted.has(id));
    for (const { id } of added) this.#possibly.add(id);
    for (const id of removedIds) this.#surely.delete(id);
    return { added, removedIds };
  }

  markSaved({ added, removedIds }: Required<RowChanges>): void {
    for (const { id } of added) this.#surely.add(id);
    for (const id of removedIds) this.#possibly.delete(id);
  }
}

/** In characters. */
const BATCH_LENGTH = 64 * 1024;

/** Groups rows so that no statement holds the event loop for long. */
export function* inSmallBatches(rows: ContentRow[]): Generator<ContentRow[]> {
  let batch: ContentRow[] = [];
  let length = 0;
  for (const row of rows) {
    batch.push(row);
    length += row.body.length;
    if (length < BATCH_LENGTH) continue;
    yield batch;
    [batch, length] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}
