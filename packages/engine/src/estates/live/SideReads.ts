import type { Change, Observed } from '../../model/observation';
import type { Mapping } from '../../util/json/values';
import type { Collection, KubeClient } from './KubeClient';
import { Reflector } from './Reflector';

/** A role need not allow these reads, so a refusal is seldom tried again. */
const DENIED_RETRY = 5 * 60_000;

/** A few objects, chosen by their labels. */
export interface SideRead {
  /** It is listed again when its key changes. */
  key: string;
  collection: Collection;
  project(object: Mapping): Observed[];
}

interface Options {
  client: Pick<KubeClient, 'list' | 'watch'>;
  watch: boolean;
  maxLag: number;
  onChange(): void;
}

/**
 * Reads that only add evidence. None counts as having read its kind, and one that fails has no items. What they
 * find is reported as changes, so starting or stopping one never has the whole estate judged again.
 */
export class SideReads {
  readonly #options: Options;
  readonly #reflectors = new Map<string, Reflector>();
  #reported = new Set<Observed>();

  constructor(options: Options) {
    this.#options = options;
  }

  get isSettled(): boolean {
    return [...this.#reflectors.values()].every(({ isSettled }) => isSettled);
  }

  get current(): Observed[] {
    return [...this.#reflectors.values()].flatMap(reflector =>
      reflector.error === undefined ? reflector.items : [],
    );
  }

  /** The items as of the last `takeChanges`. */
  get reported(): Observed[] {
    return [...this.#reported];
  }

  /** Starts each new read. Stops those that are not wanted, and returns them. */
  retain(reads: SideRead[]): Reflector[] {
    const { client, watch, maxLag, onChange } = this.#options;
    const keys = new Set(reads.map(({ key }) => key));
    const unwanted = [...this.#reflectors].filter(([key]) => !keys.has(key));
    for (const [key, reflector] of unwanted) {
      reflector.stop();
      this.#reflectors.delete(key);
    }
    for (const { key, collection, project } of reads) {
      if (this.#reflectors.has(key)) continue;
      this.#reflectors.set(
        key,
        new Reflector({
          client,
          collection,
          project,
          watch,
          maxLag,
          deniedRetry: DENIED_RETRY,
          onChange,
          onFault: onChange,
        }),
      );
    }
    return unwanted.map(([, reflector]) => reflector);
  }

  takeChanges(): Change[] {
    const [old, current] = [this.#reported, new Set(this.current)];
    this.#reported = current;
    const before = [...old].filter(item => !current.has(item));
    const after = [...current].filter(item => !old.has(item));
    return before.length + after.length > 0 ? [{ before, after }] : [];
  }
}
