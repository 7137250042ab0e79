import { HUB_KINDS } from '../ecosystems/delivery/hubs';
import type { HealthRule } from '../ecosystems/health/rules';
import type { GroupKind } from '../model/kinds';

export interface WhenRule {
  key: string;
  defect: string;
  expression: string;
  kinds: GroupKind[];
}

/** Extra fields to keep for some kinds, each with its possible paths. Only names and numbers are kept. @public */
export interface FieldPick {
  kinds: GroupKind[];
  fields: Record<string, string[][]>;
}

/** The fields of an API's instances that are shown as their outputs. */
export interface OutputFields {
  kinds: GroupKind[];
  fields: { name: string; path: string[] }[];
}

/** What to read of an estate, beyond the frameworks' own objects and whatever instances refer to. @public */
export interface ReadPlan {
  /** The APIs that are plain CRDs. With `all`, every CRD that could be one. */
  crds: (GroupKind & { id: string })[] | 'all';
  /** Kinds to look up in discovery, and not to list. */
  discover?: GroupKind[];
  rules: WhenRule[];
  health?: HealthRule[];
  picks?: FieldPick[];
  outputs?: OutputFields[];
  /** Reads these kinds, and nothing else. */
  only?: GroupKind[];
  /** Sees each object whole, before it is cut down. It must keep nothing of a `spec`. */
  inspect?(object: Record<string, unknown>): void;
}

/** For a hub that is no estate. @public */
export const HUB_PLAN: ReadPlan = { crds: [], rules: [], only: HUB_KINDS };

/** The keys of the `when` and health rules that a plan evaluates as objects arrive. */
export function ruleKeysOf({ rules, health = [] }: ReadPlan): string[] {
  return [...rules, ...health].map(rule => rule.key);
}
