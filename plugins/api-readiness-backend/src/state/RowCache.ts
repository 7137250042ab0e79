import { yieldToEventLoop } from 'api-readiness-engine';
import { fromColumn, inBatches } from './columns';
import { idOfBody, type ContentRow } from './ContentStore';

interface Options<T> {
  read(estate: string, ids: string[]): Promise<ContentRow[]>;
  isValid(value: T): boolean;
  /** How many rows to read at once. */
  batch: number;
}

/** The values of the rows that each estate last had. A row is parsed once, and estates with equal rows share its value. */
export class RowCache<T> {
  readonly #byEstate = new Map<string, Map<string, T>>();

  constructor(private readonly options: Options<T>) {}

  /** By id. A row that is gone or damaged is left out. */
  async get(estate: string, ids: string[]): Promise<Map<string, T>> {
    const { read, isValid, batch } = this.options;
    const own = this.#byEstate.get(estate);
    const found = new Map<string, T>();
    const isKnown = (id: string) => {
      const value = own?.get(id) ?? this.#shared(id);
      if (value) found.set(id, value);
      return value !== undefined;
    };
    const missing = ids.filter(id => !isKnown(id));
    // Set now, so that estates that are loaded together share their rows too.
    this.#byEstate.set(estate, found);
    for (const some of inBatches(missing, batch)) {
      const wanted = some.filter(id => !isKnown(id));
      const rows = wanted.length > 0 ? await read(estate, wanted) : [];
      for (const { id, body } of rows) {
        if (isKnown(id) || idOfBody(body) !== id) continue;
        const value = fromColumn(body, isValid);
        if (value) found.set(id, value);
      }
      await yieldToEventLoop();
    }
    return found;
  }

  #shared(id: string): T | undefined {
    for (const values of this.#byEstate.values())
      if (values.has(id)) return values.get(id);
    return undefined;
  }
}
