import { kindKey } from '../../model/kinds';
import type { KindReading, Observed, Reference } from '../../model/observation';
import { namesKinds } from '../kinds';
import { isWorkload } from '../workloads';
import { describeFailure } from './errors';
import { Reflector } from './Reflector';
import type { ReadTargets, Target } from './targets';

interface Entry {
  target: Target;
  reflector: Reflector;
  /** One reference to each kind that this kind's objects have pointed at. */
  referred: Map<string, Reference>;
}

/** The reflectors of one estate, one for each target. */
export class Reflectors {
  readonly #entries = new Map<string, Entry>();

  /** @param create - `noteReferences` records the kinds that the items refer to, and returns those that are new for this target. */
  constructor(
    private readonly create: (
      target: Target,
      noteReferences: (items: Observed[]) => Reference[],
    ) => Reflector,
  ) {}

  get isSettled(): boolean {
    return this.#all.every(({ reflector }) => reflector.isSettled);
  }

  /** When all the readable kinds were last known to be current. */
  get currentAt(): number {
    return Math.min(
      Date.now(),
      ...this.#all.flatMap(
        ({ reflector }) =>
          (reflector.error === undefined && reflector.behindSince) || [],
      ),
    );
  }

  /** The items that decide what to read: the definitions and Compositions, and for each kind one placeholder that references every kind that its objects do. */
  get outline(): Observed[] {
    return this.#all.flatMap(({ target: { kind }, reflector, referred }) => [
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
    ]);
  }

  items(): Observed[] {
    return ([] as Observed[]).concat(
      ...this.#all.map(({ reflector }) => reflector.items),
    );
  }

  /** The composed workloads that are unready. */
  get unreadyWorkloads(): Observed[] {
    return this.#all
      .filter(({ target }) => isWorkload(target.kind))
      .flatMap(({ reflector }) =>
        reflector.error === undefined ? reflector.items : [],
      )
      .filter(item => item.type === 'resource' && item.podSelector);
  }

  /** Starts a reflector for each new target. Stops those that no target needs, and returns them. */
  retain(targets: Target[]): Reflector[] {
    const keys = new Set(targets.map(target => target.key));
    const unwanted = this.#all.filter(({ target }) => !keys.has(target.key));
    for (const { target, reflector } of unwanted) {
      reflector.stop();
      this.#entries.delete(target.key);
    }
    for (const target of targets.filter(({ key }) => !this.#entries.has(key))) {
      const referred = new Map<string, Reference>();
      const reflector = this.create(target, ([item]) => {
        const fresh = (item?.type === 'resource' ? item.children : []).filter(
          ref => !referred.has(kindKey(ref)),
        );
        for (const ref of fresh) referred.set(kindKey(ref), ref);
        return fresh;
      });
      this.#entries.set(target.key, { target, reflector, referred });
    }
    return unwanted.map(({ reflector }) => reflector);
  }

  kindReadings({ kinds, failures }: ReadTargets): KindReading[] {
    const failed = this.#all.filter(
      ({ reflector }) => reflector.error !== undefined,
    );
    const errors = new Map(
      failed.map(({ target, reflector }) => [
        kindKey(target.kind),
        describeFailure(reflector.error),
      ]),
    );
    return [
      ...kinds.map(kind => ({ ...kind, error: errors.get(kindKey(kind)) })),
      ...failures.map(({ kind, error }) => ({
        ...kind,
        error: describeFailure(error),
      })),
    ].sort((a, b) => (kindKey(a) < kindKey(b) ? -1 : 1));
  }

  get #all(): Entry[] {
    return [...this.#entries.values()];
  }
}
