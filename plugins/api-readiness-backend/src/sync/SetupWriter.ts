import {
  definitionsIn,
  namespacesIn,
  rbacObjectsIn,
  uninstalledIn,
  yieldToEventLoop,
  type ApiDefinition,
  type EstateNamespaces,
  type Observation,
  type ObservationUpdate,
} from 'api-readiness-engine';
import { toColumn } from '../state/columns';
import { contentRow, idOfBody, type ContentRow } from '../state/ContentStore';
import { EstateLoader } from '../state/EstateLoader';
import type { Lease } from '../state/LeaseStore';
import type { Stores } from '../state/openStores';
import { inSmallBatches, StoredRows } from './StoredRows';

const isSetup = ({ type }: { type: string }) =>
  type !== 'resource' && type !== 'warning' && type !== 'pod-fault';

async function rowsOf(
  definitions: ApiDefinition[],
  { hiding }: Stores,
): Promise<ContentRow[]> {
  const rows: ContentRow[] = [];
  for (const definition of definitions) {
    await yieldToEventLoop();
    rows.push(contentRow(hiding.onWrite(definition, 'prose')));
  }
  return rows;
}

/** Writes one estate's definitions, namespaces and roles, when they differ from the stored ones. */
export class SetupWriter {
  /** Set while they may differ. */
  #pending?: Observation;
  #kinds?: Observation['kinds'];
  /** A hash of the stored roles, once this writer has stored them. */
  #access?: string;

  private constructor(
    private readonly lease: Lease,
    private readonly stores: Stores,
    private readonly rows: StoredRows,
    /** Undefined after a write that failed. */
    private ids: string | undefined,
    private definitions: ApiDefinition[],
    private namespaces: EstateNamespaces | undefined,
  ) {}

  static async open(lease: Lease, stores: Stores): Promise<SetupWriter> {
    const { estate } = lease;
    const { estates } = stores;
    const definitions = await new EstateLoader(stores).definitions(estate);
    return new SetupWriter(
      lease,
      stores,
      new StoredRows(
        await estates.rowIds('definitions', estate),
        await rowsOf(definitions, stores),
      ),
      JSON.stringify(await estates.definitionIds(estate)),
      definitions,
      await estates.loadNamespaces(estate),
    );
  }

  receive({ observation, changes = [], isPartial }: ObservationUpdate): void {
    const mayDiffer =
      !isPartial ||
      observation.kinds !== this.#kinds ||
      changes.some(
        ({ before, after }) => before.some(isSetup) || after.some(isSetup),
      );
    if (mayDiffer || this.#pending) this.#pending = observation;
    this.#kinds = observation.kinds;
  }

  /**
   * Returns whether it wrote definitions.
   *
   * @param noteUninstalled - Takes the ids of the APIs whose definition has left the estate.
   */
  async write(noteUninstalled: (apis: string[]) => void): Promise<boolean> {
    if (!this.#pending) return false;
    const { estates } = this.stores;
    const observation = { ...this.#pending };
    const definitions = definitionsIn(observation, this.definitions);
    const isChanged = await this.#writeDefinitions(definitions);
    noteUninstalled(uninstalledIn(observation, this.definitions, definitions));
    this.definitions = definitions;

    const namespaces = namespacesIn(observation, this.namespaces);
    const text = JSON.stringify(namespaces);
    if (text !== JSON.stringify(this.namespaces))
      await estates.saveNamespaces(this.lease, text);
    this.namespaces = namespaces;

    const objects = toColumn(rbacObjectsIn(observation));
    const access = idOfBody(objects ?? '');
    if (access !== this.#access) await estates.saveAccess(this.lease, objects);
    this.#access = access;
    this.#pending = undefined;
    return isChanged;
  }

  async #writeDefinitions(definitions: ApiDefinition[]): Promise<boolean> {
    const { estates } = this.stores;
    const rows = await rowsOf(definitions, this.stores);
    const ids = JSON.stringify(rows.map(({ id }) => id));
    const changes = this.rows.changesTo(rows);
    const { added, removedIds } = changes;
    if (ids === this.ids && added.length + removedIds.length === 0)
      return false;
    this.ids = undefined;
    // No reader looks for a definition before the list names it.
    for (const batch of inSmallBatches(added))
      await estates.addRows(this.lease, 'definitions', batch);
    await estates.saveDefinitions(this.lease, ids, removedIds);
    this.rows.markSaved(changes);
    this.ids = ids;
    return true;
  }
}
