import type { HealthRule } from '../ecosystems/health/rules';
import type { GroupKind } from '../model/kinds';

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

/** The keys of all that a plan has evaluated as objects arrive. */
export function ruleKeysOf({ rules, health = [] }: ReadPlan): string[] {
  return [...rules, ...health].map(rule => rule.key);
}
