import type { Instance } from 'backstage-plugin-api-readiness-common';
import { frameworkOf } from '../ecosystems';
import type { ApiDefinition } from '../model/definitions';
import { EstateView } from '../model/EstateView';
import { isSameKind } from '../model/kinds';
import type { Observation } from '../model/observation';
import { unownedCrdSchemas } from '../repository/servedSchema';
import { uniqueBy } from '../util/json/values';
import { atOnce, inSlices } from '../util/runtime/timeSlices';
import { compareNames } from '../util/strings/phrases';
import { AccessReviewer } from './access/AccessReviewer';
import { createComposedFinder } from './composedOnEstate';
import { Assessor, type AssessmentInput } from './Assessor';
import type { EstateAssessment } from './types';

/** @public */
export interface AssessedEstate {
  assessment: EstateAssessment;
  instances: Instance[];
}

/** @public */
export interface AssessOptions extends AssessmentInput {
  estate: string;
  observation: Observation;
  /** The previous result, which records when each problem was first seen. */
  previous?: AssessedEstate;
}

/**
 * The APIs that an estate defines, for `buildPlatform`.
 *
 * @param earlier - These are kept while the estate will not list its definitions.
 * @public
 */
export function definitionsIn(
  observation: Observation,
  earlier: ApiDefinition[] = [],
): ApiDefinition[] {
  const { items, kinds } = observation;
  const isUnread = (definition: ApiDefinition) =>
    kinds.some(
      kind =>
        kind.error && isSameKind(kind, frameworkOf(definition).definitionKind),
    );
  const view = EstateView.of({
    ...observation,
    items: items.filter(
      item => item.type === 'crd' || item.type === 'composition',
    ),
  });
  const composedBy = createComposedFinder(items, view, earlier);
  // The preflight also checks a request against the served CRD and the Compositions.
  const all = items
    .filter(item => item.type === 'definition')
    .map(({ definition }) => definition);
  const seen = all.map(definition => {
    if (definition.selection)
      return {
        ...definition,
        crdSchemas: view.crdSchemasOf(definition),
        compositions: view.compositionsOf(definition),
        composedKinds: composedBy(definition),
      };
    const crdSchemas = unownedCrdSchemas(definition, all);
    return crdSchemas ? { ...definition, crdSchemas } : definition;
  });
  return uniqueBy(
    [...seen, ...earlier.filter(isUnread)],
    ({ type, id }) => `${type} ${id}`,
  ).sort((a, b) => compareNames(a.id, b.id));
}

/** The ids of those `earlier` definitions that the observation shows to be gone, and not merely unread. */
export function uninstalledIn(
  observation: Observation,
  earlier: ApiDefinition[],
  current: ApiDefinition[],
): string[] {
  const dropped = earlier.filter(
    ({ id }) => !current.some(definition => definition.id === id),
  );
  if (dropped.length === 0) return [];
  const view = EstateView.of(observation);
  return dropped
    .filter(definition => frameworkOf(definition).isAbsent(definition, view))
    .map(({ id }) => id);
}

function assessorFor({
  estate,
  observation,
  previous,
}: AssessOptions): Assessor {
  const assessor = new Assessor(
    estate,
    previous?.assessment,
    previous?.instances,
  );
  assessor.receive({ observation });
  return assessor;
}

/** Judges every API of the platform on one estate. @public */
export function assessEstate(options: AssessOptions): AssessedEstate {
  const assessor = assessorFor(options);
  const assessment = atOnce(assessor.assess(options));
  return { assessment, instances: assessor.instances };
}

/** Judges what an assessor has received, between other work. A live estate confirms each denial, since another authorizer may allow it. @public */
export async function reassess(
  assessor: Assessor,
  input: AssessmentInput,
  reviewer?: AccessReviewer,
): Promise<EstateAssessment> {
  const assess = () =>
    inSlices(assessor.assess({ ...input, answers: reviewer?.answers }));
  const assessment = await assess();
  return (await reviewer?.confirm(assessor.denials)) ? assess() : assessment;
}

/** {@link assessEstate}, with each denial confirmed. @public */
export async function assessConfirmed(
  options: AssessOptions,
  reviewer: AccessReviewer | undefined,
): Promise<AssessedEstate> {
  const assessor = assessorFor(options);
  return {
    assessment: await reassess(assessor, options, reviewer),
    instances: assessor.instances,
  };
}
