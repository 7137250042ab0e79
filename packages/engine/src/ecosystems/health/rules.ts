// The register's health rules.
import { compileFieldCondition } from '../../util/cel/compile';
import { fingerprint } from '../../util/json/fingerprint';
import type { Mapping } from '../../util/json/values';
import { groupOf, type GroupKind } from '../../model/kinds';
import type { RuleOutcome } from '../../model/observation';

/** CEL that says how the objects of one kind are. @public */
export interface HealthRule extends GroupKind {
  /** Changes with the expressions, so that an old snapshot's outcomes are not taken for a new rule's. */
  key: string;
  current: string;
  failed?: string;
  inProgress?: string;
}

export function healthRuleOf({
  apiVersion,
  kind,
  current,
  failed,
  inProgress,
}: Omit<HealthRule, 'key' | 'group'> & { apiVersion: string }): HealthRule {
  const group = groupOf(apiVersion);
  const key = fingerprint(['health', group, kind, current, failed, inProgress]);
  return { key, group, kind, current, failed, inProgress };
}

/** The first expression that is true decides, in the order that Flux tries them. */
export function compileHealthRule(
  rule: HealthRule,
): (object: Mapping) => RuleOutcome {
  const tests = (['inProgress', 'failed', 'current'] as const).flatMap(name => {
    const expression = rule[name];
    return expression
      ? [{ name, test: compileFieldCondition(expression) }]
      : [];
  });
  return object => {
    for (const { name, test } of tests) {
      const result = test(object);
      if (result !== false)
        return { key: rule.key, result: result ? name : 'fault' };
    }
    return { key: rule.key, result: 'none' };
  };
}
