// Predicts an estate's state before and after a change. Objects that the change does not touch keep their observed state
// on both sides, so existing drift is not blamed on the change.
import type { Pin } from 'backstage-plugin-api-readiness-common';
import { frameworkOf } from '../ecosystems';
import { compositeOf, type ApiDefinition } from '../model/definitions';
import { EstateView } from '../model/EstateView';
import { isPlaceholder, isSameImage, isTemplated } from '../model/images';
import { isSameKind, kindKey } from '../model/kinds';
import type { Condition, Observation, Observed } from '../model/observation';
import { fingerprint } from '../util/json/fingerprint';
import type { Mapping } from '../util/json/values';
import { InstalledPackages } from '../verdicts/InstalledPackages';
import { arrivingPackages } from './dependencies';
import { compositionEdits, pinEdits, type Edit } from './edits';
import { isSetAside, pairApis, type Sides } from './sides';
import { grantsIn } from './support';

const trueConditions = (types: string[]): Condition[] =>
  types.map(type => ({ type, status: 'True' }));

export const runningPackage = ({
  kind,
  name,
  image,
}: Pick<Pin, 'kind' | 'name' | 'image'>): Observed[] => [
  { type: 'package', kind, name, requested: image, conditions: [] },
  {
    type: 'revision',
    kind,
    name,
    package: name,
    image,
    active: true,
    conditions: trueConditions(['Healthy']),
    crds: [],
  },
];

export const installedDefinition = (definition: ApiDefinition): Observed => ({
  type: 'definition',
  definition,
  conditions: trueConditions(frameworkOf(definition).installedConditions),
});

/** A copy of an estate, with one side's edits applied. The original observation is not modified. */
class Draft {
  readonly view: EstateView;
  readonly #kinds;
  readonly #setup: Set<Observed>;
  /** The packages and Compositions whose new state cannot be predicted. */
  readonly undecided: string[] = [];

  constructor(private readonly seen: Observation) {
    const items = seen.items.filter(item => !Draft.#isRuntime(item));
    this.#setup = new Set(items);
    this.view = EstateView.of({ ...seen, items });
    this.#kinds = new Map(seen.kinds.map(kind => [kindKey(kind), kind]));
  }

  static #isRuntime({ type }: Observed): boolean {
    return type === 'resource' || type === 'warning';
  }

  replace(old: Observed | undefined, ...added: Observed[]): void {
    if (old && this.#setup.delete(old)) this.view.remove(old);
    for (const item of added) {
      this.#setup.add(item);
      this.view.add(item);
    }
  }

  serve(definition: ApiDefinition, served: boolean): void {
    for (const { group, kind } of [definition, compositeOf(definition)]) {
      const key = kindKey({ group, kind });
      this.#kinds.set(key, { ...this.#kinds.get(key), group, kind, served });
    }
  }

  get observation(): Observation {
    return {
      ...this.seen,
      kinds: [...this.#kinds.values()],
      items: [...this.#setup, ...this.seen.items.filter(Draft.#isRuntime)],
    };
  }
}

type Side = keyof Sides;

function applyDefinitions(
  draft: Draft,
  side: Side,
  sides: Sides,
  estate?: string,
): void {
  for (const pair of pairApis(sides, estate)) {
    const { before, after, api } = pair;
    if (before && after && fingerprint(before) === fingerprint(after)) continue;
    // An XRD that gains a claim still serves its composite.
    if (!after && pair.successor?.compositeKind) continue;
    const definition = pair[side];
    const installed = draft.view
      .all('definition')
      .filter(item => isSameKind(item.definition, api));
    const same = installed.find(i => i.definition.type === definition?.type);
    if (definition && same) draft.replace(same, { ...same, definition });
    if (side === 'before' || same || before?.type === after?.type) continue;
    if (!after && isSetAside(api, sides)) continue;
    installed.forEach(item => draft.replace(item));
    if (after) draft.replace(undefined, installedDefinition(after));
    draft.serve(after ?? before!, !!after);
  }
}

function applyCompositions(
  draft: Draft,
  side: Side,
  sides: Sides,
  estate?: string,
): void {
  const installed = new Map(
    draft.view.all('composition').map(item => [item.name, item]),
  );
  for (const edit of compositionEdits(sides, estate)) {
    const old = installed.get(edit.name);
    if (old && !edit.isChanged) continue;
    const [composition] = edit[side];
    if (edit.isChanged && (edit.before.length > 1 || edit.after.length > 1))
      draft.undecided.push(`the Composition ${edit.name}`);
    else if (composition)
      draft.replace(old, { ...composition, type: 'composition' });
    else if (side === 'after') draft.replace(old);
  }
}

/** Among alternative pins, the estate's is the one in the file that pins the running version. */
function pinOf(edit: Edit<Pin>, side: Side, running?: string | null) {
  const runs = (pin: Pin) => !!running && isSameImage(pin.image, running);
  const pins = edit[side];
  const file = edit.before.find(runs)?.path;
  const pin =
    pins.length === 1
      ? pins[0]
      : (pins.find(({ path }) => path === file) ?? pins.find(runs));
  return pin && !isTemplated(pin.image) && !isPlaceholder(pin.image)
    ? pin
    : undefined;
}

const objectsIn = (installed: InstalledPackages, pin: Pin) => ({
  item: installed.package(pin),
  revision: installed.activeRevision(pin),
});

function applyPins(
  draft: Draft,
  side: Side,
  sides: Sides,
  estate?: string,
): void {
  const { view } = draft;
  const edits = pinEdits(sides, estate);
  const installed = new InstalledPackages(view);
  for (const { before, after } of side === 'after' ? edits : []) {
    if (after.length > 0) continue;
    const { item, revision } = objectsIn(installed, before[0]);
    draft.replace(item);
    // Keep the revision, because it records which kinds the package provides.
    if (revision) draft.replace(revision, { ...revision, active: false });
  }

  const remaining = new InstalledPackages(view);
  for (const edit of edits.filter(each => each[side].length > 0)) {
    const [declared] = edit[side];
    const name = remaining.nameOf(declared, edit[side]);
    const { item, revision } = objectsIn(remaining, { ...declared, name });
    const pin = pinOf(edit, side, revision?.image);
    if (!pin && edit.isChanged) draft.undecided.push(edit.name);
    if (!item && !revision) {
      draft.replace(undefined, ...runningPackage(pin ?? declared));
    } else if (pin && edit.isChanged) {
      // Keep the current health, because nothing shows whether the new version would start.
      if (item) draft.replace(item, { ...item, requested: pin.image });
      if (revision) draft.replace(revision, { ...revision, image: pin.image });
    }
  }
  for (const item of side === 'after' ? arrivingPackages(sides, view) : [])
    draft.replace(undefined, ...runningPackage(item));
}

function applyGrants(draft: Draft, objects: Mapping[]): void {
  const { view } = draft;
  for (const item of grantsIn(objects, view)) {
    const old =
      item.type === 'role'
        ? view
            .all('role')
            .find(role => !role.namespace && role.name === item.name)
        : undefined;
    draft.replace(old, item);
  }
}

/**
 * The predicted estate on each side. `undecided` names changed objects that could not be predicted, and keep their
 * observed state.
 */
export function foresee(
  sides: Sides & { support?: Sides<Mapping[]> },
  observation: Observation,
  estate?: string,
): Sides<Observation> & { undecided: string[] } {
  const [before, after] = (['before', 'after'] as const).map(side => {
    const draft = new Draft(observation);
    for (const apply of [applyDefinitions, applyCompositions, applyPins])
      apply(draft, side, sides, estate);
    if (side === 'after') applyGrants(draft, sides.support?.after ?? []);
    return draft;
  });
  return {
    before: before.observation,
    after: after.observation,
    undecided: after.undecided,
  };
}
