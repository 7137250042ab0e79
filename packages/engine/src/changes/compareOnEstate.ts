import {
  shortVersion,
  type Change,
  type Pin,
} from 'backstage-plugin-api-readiness-common/internal';
import { compositeOf } from '../model/definitions';
import { EstateView } from '../model/EstateView';
import { isSameKind } from '../model/kinds';
import type { Observation } from '../model/observation';
import { hasRunOut } from '../repository/register/reach';
import type { Platform, PlatformApi } from '../repository/types';
import { fingerprint, isSameValue } from '../util/json/fingerprint';
import { unique, type Mapping } from '../util/json/values';
import { listOf } from '../util/strings/phrases';
import { assessEstate } from '../verdicts/assessEstate';
import type { AssessmentExtensions } from '../verdicts/types';
import { assumedEstate, unpinned } from './assumedEstate';
import { compositionChanges, startedKinds } from './compositions';
import { dependencyChanges, isBrought } from './dependencies';
import {
  compositionEdits,
  dependencyEdits,
  pinEdits,
  type Edit,
} from './edits';
import { foresee } from './foresee';
import { newKindChanges } from './newKinds';
import { readingFor } from './plan';
import { refusals } from './refusals';
import { removals } from './removals';
import { about, notChecked, pairApis, type ApiPair, type Sides } from './sides';
import { mayServeKinds } from './support';
import { verdictChanges, type Doubt } from './verdictChanges';

export interface CompareOptions extends Sides {
  /** If absent, an estate is assumed that runs exactly what Git says, and has no instances. */
  estate?: { name: string; observation: Observation };
  /** The supporting objects that change, such as roles. */
  support?: Sides<Mapping[]>;
  now: Date;
  extensions?: AssessmentExtensions;
}

function pinChange(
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

const sameApiIn = ({ apis }: Platform, api: PlatformApi) =>
  apis.find(other => isSameKind(other, api));

/** Everything in Git that an API's verdict depends on, except pins and Compositions. */
const rulesOf = (api?: PlatformApi) => [
  { ...api?.settings, owner: undefined },
  api?.registeredDefects,
  api?.knowledge.narrowings.map(({ exposes }) => exposes),
];

/** Every API's readiness on an estate, without a change and with it. */
function assessSides(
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
  const dependencies = dependencyEdits(options).filter(edit => edit.isChanged);
  if (pins.length + dependencies.length + edited.size === 0) return [];

  const seen = options.estate?.observation ?? assumedEstate(options, now);
  const foreseen = foresee(options, seen, estate);
  const { was, is } = assessSides(options, foreseen);
  const mayAddKinds =
    mayServeKinds(options.support?.after ?? []) ||
    [...pins, ...dependencies].some(edit =>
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
    const doubtOf: Doubt = ({ code, defect }) => {
      if (code === 'kind-unserved' && mayAddKinds)
        return 'The change may provide the kind, with a package, a CRD or an activation policy.';
      if (elsewhere.some(({ id }) => id === defect))
        return 'The defect still applies on some estates.';
      const fix = api.registeredDefects.find(d => d.id === defect)?.fixedIn;
      const restsOnEstate =
        (fix &&
          !after.pins.some(
            pin => pin.name === fix.package && !pin.dependencyOf,
          )) ||
        (code === 'not-established' && !old && !api.compositions.length);
      return !estate && restsOnEstate
        ? 'An estate may have packages or Compositions that are not in Git.'
        : undefined;
    };

    const assumed = unpinned(api, [...before.pins, ...after.pins]).filter(
      name =>
        !estate &&
        !isBrought(name, after) &&
        !(old && unpinned(old, []).includes(name)),
    );
    const absent = {
      ...readiness,
      verdict: 'not-installed' as const,
      findings: [],
    };
    const sides = { before: (old && was[old.id]) ?? absent, after: readiness };
    const started = startedKinds(pair, compositionsOf(api));
    return [
      ...verdictChanges(api, estate, sides, doubtOf),
      ...newKindChanges({
        api,
        estate,
        started,
        readiness: sides,
        view,
        doubtOf,
      }),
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

        assumed.length > 0 &&
          `This API would need ${listOf(assumed)}, which Git does not pin. The API is blocked on any estate that lacks a package it needs.`,
      ].flatMap(text => (text ? notChecked(text, about(api, estate)) : [])),
    ];
  }

  const current = EstateView.of(seen);
  // What is refused never reaches the estate, so its other effects are not reported.
  const refused = new Map(
    pairs.map(pair => [pair, refusals(pair, estate, current)]),
  );
  const unapplied = new Set(
    pairs.flatMap(pair =>
      refused.get(pair)?.some(({ effect }) => effect === 'breaks')
        ? [pair.successor]
        : [],
    ),
  );
  const changesTo = (pair: ApiPair) => [
    ...(refused.get(pair) ?? []),
    ...removals(pair, options, estate, options.estate && current),
    ...(unapplied.has(pair.after ?? pair.successor)
      ? []
      : [
          ...compositionChanges(
            pair,
            compositionsOf(pair.api),
            estate,
            current,
          ),
          ...compare(pair),
        ]),
  ];

  return [
    ...pairs.flatMap(changesTo),
    ...pins.map(edit => pinChange(edit, estate)),
    ...dependencyChanges(
      options,
      options.estate && { name: options.estate.name, view },
    ),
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
