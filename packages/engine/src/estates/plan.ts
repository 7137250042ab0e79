import { frameworkOf } from '../frameworks';
import type { HealthRule } from '../health/rules';
import { fingerprint } from '../json/fingerprint';
import { unique } from '../json/values';
import { compositeOf } from '../model/definitions';
import type { GroupKind } from '../model/kinds';
import type { RegisterDefect } from '../platform/register/schema';
import type { Platform, PlatformApi } from '../platform/types';

export interface WhenRule {
  key: string;
  defect: string;
  expression: string;
  kinds: GroupKind[];
}

/** Fields of some kinds to keep, each by the paths where it may be. Only a name or a number is kept. @public */
export interface FieldPick {
  kinds: GroupKind[];
  fields: Record<string, string[][]>;
}

/** What to read of an estate, beyond the frameworks' own objects and whatever instances refer to. @public */
export interface ReadPlan {
  /** The APIs that are plain CRDs. With `all`, every CRD that could be one. */
  crds: (GroupKind & { id: string })[] | 'all';
  rules: WhenRule[];
  health?: HealthRule[];
  picks?: FieldPick[];
  /** Sees each object whole, before it is cut down. It must keep nothing of a `spec`. */
  inspect?(object: Record<string, unknown>): void;
}

/** Changes with the expression, so that an old snapshot's matches are not taken for a new rule's. */
export function ruleKey(api: PlatformApi, defect: RegisterDefect): string {
  return fingerprint([api.id, defect.id, defect.when]);
}

/** The keys of all that a plan has evaluated as objects arrive. */
export function ruleKeysOf({ rules, health = [] }: ReadPlan): string[] {
  return [...rules, ...health].map(rule => rule.key);
}

/** @public */
export function planFor(platform: Platform): ReadPlan {
  const health = unique(platform.apis.flatMap(api => api.healthRules ?? []));
  return {
    ...(health.length > 0 && { health }),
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
