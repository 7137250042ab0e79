/** Loads a value again only when its revision has changed. */
export class RevisionCache<T> {
  readonly #entries = new Map<
    string,
    { revision: string | undefined; value: Promise<T> }
  >();

  get(
    key: string,
    revision: string | undefined,
    load: () => Promise<T>,
  ): Promise<T> {
    const cached = this.#entries.get(key);
    if (cached && cached.revision === revision) return cached.value;
    const value = load();
    this.#entries.set(key, { revision, value });
    value.catch(() => this.#entries.delete(key));
    return value;
  }
}
