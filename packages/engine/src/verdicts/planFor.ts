import { frameworkOf, FRAMEWORKS } from '../ecosystems';
import { RBAC_KINDS } from '../estates/kinds';
import type { ReadPlan } from '../estates/plan';
import { compositeOf } from '../model/definitions';
import type { RegisterDefect } from '../repository/register/schema';
import type { Platform, PlatformApi } from '../repository/types';
import { fingerprint } from '../util/json/fingerprint';
import { unique } from '../util/json/values';
import { outputFieldsOf } from './outputs';

/** Changes with the expression, so that an old snapshot's matches are not taken for a new rule's. */
export function ruleKey(api: PlatformApi, defect: RegisterDefect): string {
  return fingerprint([api.id, defect.id, defect.when]);
}

/** What to read of an estate, for the APIs and rules of a platform. */
export function planFor(platform: Platform): ReadPlan {
  const health = unique(platform.apis.flatMap(api => api.healthRules ?? []));
  const outputs = platform.apis.flatMap(outputFieldsOf);
  return {
    ...(health.length > 0 && { health }),
    ...(outputs.length > 0 && { outputs }),
    crds: platform.apis
      .filter(api => !frameworkOf(api).composes || frameworkOf(api).isOptional)
      .map(({ id, group, kind }) => ({ id, group, kind })),
    rules: platform.apis.flatMap(api =>
      api.registeredDefects.flatMap(defect =>
        defect.when
          ? {
              key: ruleKey(api, defect),
              defect: defect.id,
              expression: defect.when,
              kinds: [{ group: api.group, kind: api.kind }, compositeOf(api)],
            }
          : [],
      ),
    ),
  };
}

/** Finds the same objects, and evaluates nothing on them. @public */
export const withoutRules = ({ crds }: ReadPlan): ReadPlan => ({
  crds,
  rules: [],
});

/** Reads definitions, packages and RBAC, and no instance or event. @public */
export const setupOnly = (plan: ReadPlan): ReadPlan => ({
  ...withoutRules(plan),
  only: [...FRAMEWORKS.flatMap(({ kinds }) => kinds), ...RBAC_KINDS],
});
