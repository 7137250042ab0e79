import {
  hideFreeText,
  yieldToEventLoop,
  type ApiDefinition,
  type EstateStatus,
} from 'api-readiness-engine';
import type { SourceError } from 'backstage-plugin-api-readiness-common';
import {
  detailIdsOf,
  joinPieces,
  withDetails,
  withHeartbeat,
  type AssessmentContent,
  type Piece,
} from './assessmentRows';
import type { ContentTable } from './ContentStore';
import type { Stores } from './openStores';
import { RowCache } from './RowCache';
import { isDefinition, isDetail, isPiece } from './shapes';

export interface StoredEstate {
  content?: AssessmentContent;
  error?: SourceError;
}

/** Puts estates together from their rows. It reads only the rows that are new to it, and the others keep their objects. */
export class EstateLoader {
  readonly #pieces = this.#cache('assessment_rows', isPiece, 500);
  readonly #details = this.#cache('finding_details', isDetail, 500);
  readonly #definitions = this.#cache('definitions', isDefinition, 25);
  /** Each piece that has details past a cap, with those put back. */
  readonly #whole = new WeakMap<Piece, Piece>();

  constructor(private readonly stores: Pick<Stores, 'estates' | 'hiding'>) {}

  /** For one look. A reader that keeps the content joins it to each heartbeat itself. */
  async load(
    estate: string,
  ): Promise<Pick<EstateStatus, 'assessment' | 'error'>> {
    const heartbeat = await this.stores.estates.heartbeat(estate);
    const { content, error } = await this.status(estate);
    return { assessment: withHeartbeat(content, heartbeat), error };
  }

  async status(estate: string): Promise<StoredEstate> {
    const { estates, hiding } = this.stores;
    await yieldToEventLoop();
    // The error first: one that has ended since only keeps the estate unknown until the next load.
    const error = await estates.loadError(estate);
    const pieces = await this.#current(this.#pieces, estate, () =>
      estates.rowIds('assessment_rows', estate),
    );
    const details = await this.#details.get(
      estate,
      pieces.flatMap(detailIdsOf),
    );
    const whole = pieces.map(piece => {
      const ids = detailIdsOf(piece);
      if (ids.length === 0) return piece;
      const joined = this.#whole.get(piece) ?? withDetails(piece, details);
      if (ids.every(id => details.has(id))) this.#whole.set(piece, joined);
      return joined;
    });
    return {
      content: joinPieces(whole.map(piece => hiding.onRead(piece))),
      error: hiding.onRead(error),
    };
  }

  async definitions(estate: string): Promise<ApiDefinition[]> {
    const { estates, hiding } = this.stores;
    const stored = await this.#current(this.#definitions, estate, () =>
      estates.definitionIds(estate),
    );
    const rules = hiding.pending;
    if (!rules) return stored;
    const hidden: ApiDefinition[] = [];
    for (const definition of stored) {
      await yieldToEventLoop();
      hidden.push(hideFreeText(definition, rules.prose));
    }
    return hidden;
  }

  /** A write may replace rows after they were listed. They are then listed again, so that no mix of two writes is returned. */
  async #current<T>(
    cache: RowCache<T>,
    estate: string,
    list: () => Promise<string[]>,
  ): Promise<T[]> {
    let ids = await list();
    for (;;) {
      const values = await cache.get(estate, ids);
      const missing = ids.filter(id => !values.has(id));
      const now = missing.length > 0 ? await list() : ids;
      // What is still listed is damaged.
      if (missing.every(id => now.includes(id)))
        return ids.flatMap(id => values.get(id) ?? []);
      ids = now;
    }
  }

  #cache<T>(
    table: ContentTable,
    isValid: (value: T) => boolean,
    batch: number,
  ): RowCache<T> {
    return new RowCache({
      read: (estate, ids) => this.stores.estates.rows(table, estate, ids),
      isValid,
      batch,
    });
  }
}
