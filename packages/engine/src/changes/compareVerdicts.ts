import type { Change } from 'backstage-plugin-api-readiness-common/internal';
import type { EstateView } from '../model/EstateView';
import type { Observation } from '../model/observation';
import { hasRunOut } from '../repository/register/reach';
import { isSameValue } from '../util/json/fingerprint';
import type { Mapping } from '../util/json/values';
import { listOf } from '../util/strings/phrases';
import { assessEstate } from '../verdicts/assessEstate';
import type { AssessmentExtensions } from '../verdicts/types';
import { unpinned } from './assumedEstate';
import { startedKinds } from './compositions';
import { isBrought } from './dependencies';
import { sameApiIn, type EstateEdits } from './EstateEdits';
import { newKindChanges } from './newKinds';
import { readingFor } from './plan';
import { about, notChecked, type ApiPair, type Sides } from './sides';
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
 * Judges both sides of a change, and gives a function that says how one API's verdict moves.
 *
 * @param view - Of the estate as it would be after the change.
 */
export function compareVerdicts(
  options: CompareOptions,
  edits: EstateEdits,
  foreseen: Sides<Observation>,
  view: EstateView,
): (pair: ApiPair) => Change[] {
  const { before, after, now } = options;
  const estate = options.estate?.name;
  const { was, is } = assessSides(options, foreseen);
  const mayAddKinds =
    mayServeKinds(options.support?.after ?? []) ||
    [...edits.pins, ...edits.dependencies].some(edit =>
      edit.after.some(({ kind }) => kind !== 'Function'),
    );

  return pair => {
    const { api } = pair;
    const old = sameApiIn(before, api);
    const readiness = is[api.id];
    if (!readiness || (pair.before && !pair.after)) return [];
    if (readiness.verdict === 'not-installed') return [];
    if (
      readiness.verdict === 'unknown' &&
      !edits.edited.has(pair) &&
      !edits.pins.length
    )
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
    const started = startedKinds(pair, edits.compositionsOf(api));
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
  };
}
