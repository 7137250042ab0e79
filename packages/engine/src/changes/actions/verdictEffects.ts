// What an edit of the register does to the verdicts, from what is stored.
import {
  labelOfApi,
  type Instance,
  type OwnerActionPreview,
  type Readiness,
} from 'backstage-plugin-api-readiness-common/internal';
import { frameworkOf } from '../../ecosystems';
import type { ApiDefinition } from '../../model/definitions';
import { platformOn } from '../../repository/limitedDefects';
import type { Platform, PlatformApi } from '../../repository/types';
import { unique, uniqueBy } from '../../util/json/values';
import type { Cause } from '../../verdicts/causes/moduleCauses';
import { rejudge } from '../../verdicts/rejudge';
import type { EstateAssessment } from '../../verdicts/types';
import type { Sides } from '../sides';

export type VerdictEffects = Pick<
  OwnerActionPreview,
  'verdicts' | 'notChecked'
>;

/** What is stored of an estate. */
export interface KnownEstate {
  name: string;
  assessment: EstateAssessment;
  definitions: ApiDefinition[];
  /** The instances that are not healthy, of at least the APIs that `withComposers` gives. */
  unhealthy: Instance[];
}

/** The register's settings that can affect each API's verdict. Even a notice can: its signature takes instances out of a common cause. */
const verdictInputs = ({ apis }: Platform) =>
  new Map(
    apis.map(({ id, settings, registeredDefects }) => [
      id,
      JSON.stringify([
        settings.unusable,
        registeredDefects.map(one => [
          one.effect,
          one.signature,
          one.when,
          one.fixedIn,
          one.estates,
          one.until,
        ]),
      ]),
    ]),
  );

/** The ids of the APIs whose own entries change in a way that can affect a verdict. */
export function affectedApis({ before, after }: Sides): string[] {
  const [was, is] = [before, after].map(verdictInputs);
  return unique([...is.keys(), ...was.keys()]).filter(
    id => was.get(id) !== is.get(id),
  );
}

/** These APIs, and those that compose one of them on an estate, however indirectly. */
export function withComposers(
  ids: string[],
  { verdictBases }: EstateAssessment,
): string[] {
  const all = new Set(ids);
  for (const id of all)
    for (const [other, { grounds }] of Object.entries(verdictBases))
      if (grounds?.composes[id] !== undefined) all.add(other);
  return [...all];
}

/** An estate's definitions show this for a composing framework, if another API shows that they can be read. */
function isAbsent(
  api: PlatformApi,
  apis: PlatformApi[],
  { assessment, definitions }: KnownEstate,
): boolean {
  const { composes, isOptional } = frameworkOf(api);
  return (
    composes &&
    !isOptional &&
    !definitions.some(({ id }) => id === api.id) &&
    apis.some(
      ({ id, type }) =>
        type === api.type &&
        assessment.apis[id]?.findings.every(
          ({ code }) => code !== 'unreadable',
        ),
    )
  );
}

/** @param affected - From `affectedApis`. */
export function verdictEffects(
  { before, after }: Sides,
  affected: string[],
  estate: KnownEstate,
  { now, causes }: { now: Date; causes: readonly Cause[] },
): VerdictEffects {
  const { name, assessment } = estate;
  const ids = withComposers(affected, assessment);
  const { apis } = platformOn(after, name, now);
  const offered = new Map(apis.map(api => [api.id, api]));
  const unhealthy = Map.groupBy(estate.unhealthy, ({ api }) => api);
  /** Each API's new readiness, or why it is not known. */
  const outcomes = new Map<string, Readiness | string>();

  function foretell(api: PlatformApi): Readiness | string {
    const readiness: Readiness | undefined = assessment.apis[api.id];
    const grounds = assessment.verdictBases[api.id]?.grounds;
    if (
      readiness &&
      (readiness.verdict === 'not-installed' || !ids.includes(api.id))
    )
      return readiness;
    if (!readiness && isAbsent(api, apis, estate))
      return {
        verdict: 'not-installed',
        reason: 'It is not installed on this estate.',
        findings: [],
        instances: {},
      };
    if (!grounds) return 'The portal has not judged it here yet.';
    const dependencies = [];
    for (const [id, isAlways] of Object.entries(grounds.composes)) {
      const other = offered.get(id);
      if (!other) continue;
      const outcome = outcomeOf(other);
      // A verdict that is in doubt is not `blocked`, so it does not spread.
      if (typeof outcome !== 'string')
        dependencies.push({ api: other, isAlways, readiness: outcome });
    }
    const stored = {
      readiness,
      grounds,
      packages: assessment.packages,
      unhealthy: unhealthy.get(api.id) ?? [],
    };
    return (
      rejudge(api, stored, dependencies, causes) ??
      'Some of its evidence cannot be read.'
    );
  }

  function outcomeOf(api: PlatformApi): Readiness | string {
    const outcome = outcomes.get(api.id) ?? foretell(api);
    outcomes.set(api.id, outcome);
    return outcome;
  }

  const effects: VerdictEffects = { verdicts: [], notChecked: [] };
  for (const api of uniqueBy([...apis, ...before.apis], ({ id }) => id)) {
    const { id, kind, label } = api;
    if (!ids.includes(id)) continue;
    const doubt = (reason: string) =>
      effects.notChecked.push({
        estate: name,
        reason: `${labelOfApi(api)}: ${reason}`,
      });
    const from = assessment.apis[id]?.verdict;
    const outcome = offered.has(id) ? outcomeOf(api) : undefined;
    if (typeof outcome === 'string') doubt(outcome);
    else if (outcome?.verdict !== from)
      effects.verdicts.push({
        api: id,
        kind,
        label,
        estate: name,
        from,
        to: outcome?.verdict,
        reason: outcome?.reason ?? 'It would be set aside.',
      });
    else if (outcome?.verdict === 'unknown') doubt(outcome.reason);
  }
  return effects;
}
