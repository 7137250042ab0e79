import { kindKey, type GroupKind } from '../../model/kinds';
import type { Observed, Reference } from '../../model/observation';
import { namesKinds } from '../kinds';
import { isWorkload } from '../workloads';
import type { Reflector } from './Reflector';
import type { Target } from './targets';

interface Entry {
  target: Target;
  reflector: Reflector;
  /** One reference to each kind that this kind's objects have pointed at. */
  referred: Map<string, Reference>;
}

/** A reflector for each of some targets. */
export class Reflectors {
  #entries: Entry[] = [];
  #byKind = new Map<string, Entry[]>();

  /** @param create - `noteReferences` records the kinds that the items refer to, and returns those that are new for this target. */
  constructor(
    private readonly create: (
      target: Target,
      noteReferences: (items: Observed[]) => Reference[],
    ) => Reflector,
  ) {}

  get targets(): Target[] {
    return this.#entries.map(({ target }) => target);
  }

  get isSettled(): boolean {
    return this.#entries.every(({ reflector }) => reflector.isSettled);
  }

  /** Why each unreadable kind is so, by its key. */
  get errors(): Map<string, unknown> {
    return new Map(
      this.#entries
        .filter(({ reflector }) => reflector.error !== undefined)
        .map(({ target, reflector }) => [
          kindKey(target.kind),
          reflector.error,
        ]),
    );
  }

  /** When all the readable kinds were last known to be current. */
  get currentAt(): number {
    let time = Date.now();
    for (const { reflector } of this.#entries)
      if (reflector.behindSince && reflector.error === undefined)
        time = Math.min(time, reflector.behindSince);
    return time;
  }

  /** The items that decide what to read: the definitions and Compositions, and for each kind one placeholder that references every kind that its objects do. */
  get outline(): Observed[] {
    return this.#entries.flatMap(
      ({ target: { kind }, reflector, referred }) => [
        ...(namesKinds(kind) ? reflector.items : []),
        {
          type: 'resource',
          group: kind.group,
          kind: kind.kind,
          name: '',
          hasStatus: false,
          conditions: [],
          children: [...referred.values()],
        },
      ],
    );
  }

  items(isWanted: (kind: GroupKind) => boolean = () => true): Observed[] {
    return ([] as Observed[]).concat(
      ...this.#entries.map(({ target, reflector }) =>
        isWanted(target.kind) ? reflector.items : [],
      ),
    );
  }

  /** An object's items. Empty if it is in no collection, and undefined if none that could hold it has been listed. */
  find(ref: Reference): Observed[] | undefined {
    let found: Observed[] | undefined;
    for (const { target, reflector } of this.#byKind.get(kindKey(ref)) ?? []) {
      const { namespace = ref.namespace, name = ref.name } =
        target.within ?? ref;
      if (namespace !== ref.namespace || name !== ref.name) continue;
      found = reflector.find(ref) ?? found;
      if (found?.length) break;
    }
    return found;
  }

  /** The composed workloads that are unready. */
  get unreadyWorkloads(): Observed[] {
    return this.#entries
      .filter(({ target }) => isWorkload(target.kind))
      .flatMap(({ reflector }) =>
        reflector.error === undefined ? reflector.items : [],
      )
      .filter(item => item.type === 'resource' && item.podSelector);
  }

  /** Starts a reflector for each new target. Stops those that no target needs, and returns them. */
  retain(targets: Target[]): Reflector[] {
    const old = new Map(this.#entries.map(entry => [entry.target.key, entry]));
    this.#entries = targets.map(
      target => old.get(target.key) ?? this.#start(target),
    );
    this.#byKind = Map.groupBy(this.#entries, ({ target }) =>
      kindKey(target.kind),
    );
    for (const { key } of targets) old.delete(key);
    const unwanted = [...old.values()].map(({ reflector }) => reflector);
    for (const reflector of unwanted) reflector.stop();
    return unwanted;
  }

  #start(target: Target): Entry {
    const referred = new Map<string, Reference>();
    const reflector = this.create(target, ([item]) => {
      const fresh = (item?.type === 'resource' ? item.children : []).filter(
        ref => !referred.has(kindKey(ref)),
      );
      for (const ref of fresh) referred.set(kindKey(ref), ref);
      return fresh;
    });
    return { target, reflector, referred };
  }
}
