import {
  shortVersion,
  type Change,
  type Pin,
} from 'backstage-plugin-api-readiness-common/internal';
import { compositeOf } from '../model/definitions';
import { isSameKind } from '../model/kinds';
import type { Platform, PlatformApi } from '../repository/types';
import { fingerprint } from '../util/json/fingerprint';
import { unique } from '../util/json/values';
import { listOf } from '../util/strings/phrases';
import {
  compositionEdits,
  dependencyEdits,
  pinEdits,
  type Edit,
} from './edits';
import { about, pairApis, type ApiPair, type Sides } from './sides';

export function pinChange(
  { name, before, after }: Edit<Pin>,
  estate?: string,
): Change {
  const [from, to] = [before, after].map(pins =>
    listOf(unique(pins.map(({ image }) => shortVersion(image)))),
  );
  const moved = from
    ? `The pin of ${name} moves from ${from} to ${to}.`
    : `${name} is pinned, at ${to}.`;
  return {
    code: 'pin-changed',
    effect: 'notice',
    ...about(undefined, estate),
    message: to ? moved : `${name} is no longer pinned.`,
  };
}

export const sameApiIn = ({ apis }: Platform, api: PlatformApi) =>
  apis.find(other => isSameKind(other, api));

/** Everything in Git that an API's verdict depends on, except pins and Compositions. */
const rulesOf = (api?: PlatformApi) => [
  { ...api?.settings, owner: undefined },
  api?.registeredDefects,
  api?.knowledge.narrowings.map(({ exposes }) => exposes),
];

const isChanged = (edit: Edit<unknown>) => edit.isChanged;

/** What a change edits in Git, of all that one estate gets. */
export class EstateEdits {
  readonly pins;
  readonly dependencies;
  readonly pairs: ApiPair[];
  /** The pairs whose definition, Compositions or rules are edited. */
  readonly edited: Set<ApiPair>;
  readonly #compositions;

  constructor(sides: Sides, estate?: string) {
    this.pins = pinEdits(sides, estate).filter(isChanged);
    this.dependencies = dependencyEdits(sides).filter(isChanged);
    this.#compositions = compositionEdits(sides, estate).filter(isChanged);
    this.pairs = pairApis(sides, estate);
    const versionOf = (pair: ApiPair, side: keyof Sides) =>
      fingerprint([pair[side], rulesOf(sameApiIn(sides[side], pair.api))]);
    this.edited = new Set(
      this.pairs.filter(
        pair =>
          this.compositionsOf(pair.api).length > 0 ||
          versionOf(pair, 'before') !== versionOf(pair, 'after'),
      ),
    );
  }

  get isEmpty(): boolean {
    return this.pins.length + this.dependencies.length + this.edited.size === 0;
  }

  compositionsOf(api: PlatformApi): ReturnType<typeof compositionEdits> {
    return this.#compositions.filter(edit =>
      [...edit.before, ...edit.after].some(({ composite }) =>
        isSameKind(composite, compositeOf(api)),
      ),
    );
  }
}
