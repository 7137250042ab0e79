import {
  shortVersion,
  type Change,
  type Finding,
  type Pin,
} from 'backstage-plugin-api-readiness-common/internal';
import { compositeOf, type Composition } from '../model/definitions';
import { EstateView } from '../model/EstateView';
import { isBuiltIn, isSameKind, kindKey } from '../model/kinds';
import type { Observation } from '../model/observation';
import { hasRunOut } from '../repository/register/reach';
import type { Platform, PlatformApi } from '../repository/types';
import { fingerprint, isSameValue } from '../util/json/fingerprint';
import { unique, uniqueBy } from '../util/json/values';
import { listOf } from '../util/strings/phrases';
import { assessEstate } from '../verdicts/assessEstate';
import type { AssessmentExtensions } from '../verdicts/types';
import { compositionEdits, pinEdits, type Edit } from './edits';
import { foresee, installedDefinition, runningPackage } from './foresee';
import { readingFor } from './plan';
import { removals } from './removals';
import { about, notChecked, pairApis, type ApiPair, type Sides } from './sides';
import { verdictChanges } from './verdictChanges';

export interface CompareOptions extends Sides {
  /** If absent, an estate is assumed that runs exactly what Git says, and has no instances. */
  estate?: { name: string; observation: Observation };
  now: Date;
  extensions?: AssessmentExtensions;
}

/** The packages that an API calls or lists, and that Git does not pin. */
const unpinned = (api: PlatformApi, pins: Pin[]) =>
  unique([
    ...api.compositions.flatMap(({ functions }) => functions),
    ...(api.settings.packages ?? []),
  ]).filter(name => !pins.some(pin => pin.name === name));

/**
 * An assumed estate that matches Git. `foresee` adds the pins and Compositions. Packages that Git does not pin are
 * assumed to be installed.
 */
function estateOfGit({ before, after, now }: CompareOptions): Observation {
  const elsewhere = [...before.apis, ...after.apis].flatMap(api =>
    unpinned(api, [...before.pins, ...after.pins]),
  );
  return {
    source: 'snapshot',
    observedAt: now.toISOString(),
    items: [
      ...before.apis.flatMap(({ definition }) =>
        definition ? installedDefinition(definition) : [],
      ),
      ...unique(elsewhere).flatMap(name =>
        runningPackage({ kind: 'Function', name, image: name }),
      ),
    ],
    kinds: [],
    isComplete: true,
    rules: [],
  };
}

function pinChange(
  { name, before, after }: Edit<Pin>,
  estate?: string,
): Change {
  const [from, to] = [before, after].map(pins =>
    listOf(pins.map(({ image }) => shortVersion(image))),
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

/** Composed kinds whose availability is unknown. An estate is asked only about the kinds that it already composes. */
function uncheckedKinds(
  edits: Edit<Composition>[],
  view: EstateView,
): string[] {
  if (view.observation.isComplete) return [];
  const crds = new Set(view.all('crd').map(({ name }) => name));
  const kinds = edits.flatMap(({ after }) => after.flatMap(c => c.composes));
  return uniqueBy(kinds, kindKey)
    .filter(
      kind =>
        !view.kind(kind) &&
        !isBuiltIn(kind) &&
        !crds.has(`${view.pluralOf(kind)}.${kind.group}`),
    )
    .map(kindKey);
}

const sameApiIn = ({ apis }: Platform, api: PlatformApi) =>
  apis.find(other => isSameKind(other, api));

/** Everything in Git that an API's verdict depends on, except pins and Compositions. */
const rulesOf = (api?: PlatformApi) => [
  { ...api?.settings, owner: undefined },
  api?.registeredDefects,
  api?.knowledge.narrowings.map(({ exposes }) => exposes),
];

/** Every API's readiness on an estate, without a change and with it. */
export function assessSides(
  options: CompareOptions,
  observations: Sides<Observation>,
) {
  const { now, extensions } = options;
  const estate = options.estate?.name;
  const [was, is] = (['before', 'after'] as const).map(
    side =>
      assessEstate({
        estate: estate ?? '',
        ...readingFor(side, options, observations[side]),
        now,
        extensions,
      }).assessment.apis,
  );
  return { was, is };
}

/**
 * How a change affects one estate's APIs: changed verdicts, and removed APIs or versions. `RequestChanges` checks
 * requests against schemas.
 */
export function compareOnEstate(options: CompareOptions): Change[] {
  const { before, after, now } = options;
  const estate = options.estate?.name;
  const pins = pinEdits(options, estate).filter(edit => edit.isChanged);
  const compositions = compositionEdits(options, estate).filter(
    edit => edit.isChanged,
  );
  const compositionsOf = (api: PlatformApi) =>
    compositions.filter(edit =>
      [...edit.before, ...edit.after].some(({ composite }) =>
        isSameKind(composite, compositeOf(api)),
      ),
    );
  const isEdited = (pair: ApiPair) =>
    compositionsOf(pair.api).length > 0 ||
    fingerprint([pair.before, rulesOf(sameApiIn(before, pair.api))]) !==
      fingerprint([pair.after, rulesOf(sameApiIn(after, pair.api))]);
  const pairs = pairApis(options, estate);
  const edited = new Set(pairs.filter(isEdited));
  if (pins.length + edited.size === 0) return [];

  const seen = options.estate?.observation ?? estateOfGit(options);
  const foreseen = foresee(options, seen, estate);
  const { was, is } = assessSides(options, foreseen);
  const mayAddKinds = pins.some(edit =>
    edit.after.some(({ kind }) => kind !== 'Function'),
  );
  const view = EstateView.of(foreseen.after);

  function compare(pair: ApiPair): Change[] {
    const { api } = pair;
    const old = sameApiIn(before, api);
    const readiness = is[api.id];
    if (!readiness || (pair.before && !pair.after)) return [];
    if (readiness.verdict === 'not-installed') return [];
    if (readiness.verdict === 'unknown' && !edited.has(pair) && !pins.length)
      return [];
    // A defect that is limited to some estates cannot be judged without an estate.
    const elsewhere = api.registeredDefects.filter(
      defect => !estate && defect.estates && !hasRunOut(defect, now),
    );
    const doubtOf = ({ code, defect }: Finding) => {
      if (code === 'kind-unserved' && mayAddKinds)
        return 'A package that the change pins may provide the kind.';
      if (elsewhere.some(({ id }) => id === defect))
        return 'The defect still applies on some estates.';
      const fix = api.registeredDefects.find(d => d.id === defect)?.fixedIn;
      const restsOnEstate =
        (fix && !after.pins.some(({ name }) => name === fix.package)) ||
        (code === 'not-established' && !old && !api.compositions.length);
      return !estate && restsOnEstate
        ? 'An estate may have packages or Compositions that are not in Git.'
        : undefined;
    };
    const kinds = uncheckedKinds(compositionsOf(api), view);
    const assumed = unpinned(api, [...before.pins, ...after.pins]).filter(
      name => !estate && !(old && unpinned(old, []).includes(name)),
    );
    const absent = {
      ...readiness,
      verdict: 'not-installed' as const,
      findings: [],
    };
    return [
      ...verdictChanges(
        api,
        estate,
        { before: (old && was[old.id]) ?? absent, after: readiness },
        doubtOf,
      ),
      ...[
        ...elsewhere
          .filter(
            defect =>
              !old?.registeredDefects.some(known => isSameValue(known, defect)),
          )
          .map(
            ({ id, estates = [] }) =>
              `The defect "${id}" applies only on ${listOf(estates)}, where it was not checked.`,
          ),
        kinds.length > 0 &&
          `This API would compose ${listOf(kinds)}. Whether the estate serves ${kinds.length > 1 ? 'those kinds' : 'that kind'} was not checked.`,
        assumed.length > 0 &&
          `This API would need ${listOf(assumed)}, which Git does not pin. The API is blocked on any estate that lacks a package it needs.`,
      ].flatMap(text => (text ? notChecked(text, about(api, estate)) : [])),
    ];
  }

  return [
    ...removals(options, estate, options.estate && EstateView.of(seen)),
    ...pairs.flatMap(compare),
    ...pins.map(edit => pinChange(edit, estate)),
    ...foreseen.undecided.map(name =>
      notChecked(
        `The change to ${name} was not checked, because Git has a template or several versions of it, and which one the estate gets is unknown.`,
        about(undefined, estate),
      ),
    ),
    ...(estate
      ? []
      : [
          notChecked(
            'No estate was read, so running instances were not checked.',
          ),
        ]),
  ];
}
