// Separates the APIs that a repository offers from its fixtures, examples and third-party CRDs.
import { frameworkOf } from '../../ecosystems';
import {
  compositeOf,
  type ApiDefinition,
  type Composition,
} from '../../model/definitions';
import { kindKey } from '../../model/kinds';
import { isManifest } from '../files';
import type { Located, Promised, RepositoryContent } from '../types';
import { withoutArchives } from './archives';
import type { Clues } from './clues';
import { createCrdJudge } from './foreignCrds';
import { withGoldenApis } from './goldenFiles';
import type { Places } from './places';

function reasonsToSetAside(
  definitions: Located<ApiDefinition & Promised>[],
  clues: Clues,
  places: Places,
): Map<Located<ApiDefinition>, string> {
  const fixtureOf = (definition: Located<ApiDefinition>) =>
    frameworkOf(definition).composes
      ? places.fixtureInRealProject(definition.location.path)
      : places.fixture(definition.location.path);
  const real = definitions.filter(definition => !fixtureOf(definition));
  const crds = real.filter(definition => !frameworkOf(definition).composes);
  const composing = real.filter(definition => frameworkOf(definition).composes);
  const whyForeign = createCrdJudge({ composing, crds }, clues, places);

  const reasons = new Map<Located<ApiDefinition>, string>();
  for (const definition of definitions) {
    const fixture = fixtureOf(definition);
    if (fixture)
      reasons.set(definition, `It is a test's fixture, in ${fixture}.`);
  }
  // Teams that generate their XRDs from Go types keep a CRD for both the claim and the composite.
  const kinds = new Set(crds.map(kindKey));
  const whyComposite = ({ group, kind }: ApiDefinition) =>
    kind.startsWith('X') && kinds.has(kindKey({ group, kind: kind.slice(1) }))
      ? `Its name suggests that it is the composite behind the claim ${kind.slice(1)}.`
      : undefined;
  for (const crd of crds.filter(({ isPromised }) => !isPromised)) {
    const reason = whyForeign(crd) ?? whyComposite(crd);
    if (reason) reasons.set(crd, reason);
  }
  // If a repository holds only examples, they are its APIs.
  const kept = real.filter(definition => !reasons.has(definition));
  if (kept.every(({ location }) => places.example(location.path)))
    return reasons;
  for (const definition of kept) {
    const example = places.example(definition.location.path);
    if (example) reasons.set(definition, `It is an example, in ${example}.`);
  }
  return reasons;
}

/** Leaves out the fixtures, and the examples for an API that has a real Composition. */
function realCompositions(
  all: Located<Composition>[],
  places: Places,
): Located<Composition>[] {
  const candidates = all.filter(
    ({ location }) => !places.fixtureInRealProject(location.path),
  );
  const isExample = ({ location }: Located<Composition>) =>
    places.example(location.path);
  const served = new Set(
    candidates
      .filter(found => !isExample(found))
      .map(({ composite }) => kindKey(composite)),
  );
  return candidates.filter(
    found => !isExample(found) || !served.has(kindKey(found.composite)),
  );
}

/** Sets other people's definitions aside, and drops archives, and the pins, Compositions and problems of tests. */
export function sortOut(
  all: RepositoryContent,
  clues: Clues,
  places: Places,
): RepositoryContent {
  const content = withoutArchives(all, places);
  const reasons = reasonsToSetAside(content.definitions, clues, places);
  const compositions = realCompositions(content.compositions, places);
  const used = new Set(compositions);
  const spare = Map.groupBy(
    content.compositions.filter(composition => !used.has(composition)),
    ({ composite }) => kindKey(composite),
  );
  const definitions = content.definitions.filter(found => !reasons.has(found));
  const pins = content.pins.filter(({ path }) => !places.fixture(path));
  const hasRealOnes = [
    ...pins,
    ...definitions.map(({ location }) => location),
  ].some(({ path }) => !places.example(path));
  // Do not report problems in tests, which break files on purpose, or in third-party files.
  const isOurs = (path: string) =>
    !isManifest(path) ||
    !(places.fixture(path) ?? places.vendored(path) ?? places.dependency(path));
  const sorted = {
    ...content,
    definitions: definitions.map(({ isPromised, ...definition }) => definition),
    setAside: [...reasons].map(([definition, reason]) => ({
      definition,
      reason,
      compositions: spare.get(kindKey(compositeOf(definition))) ?? [],
    })),
    compositions,
    pins: pins.filter(({ path }) => !(hasRealOnes && places.example(path))),
    problems: content.problems.filter(({ path }) => isOurs(path)),
  };
  return withGoldenApis(sorted, places);
}
