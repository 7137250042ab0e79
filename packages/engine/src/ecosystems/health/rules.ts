// The register's health rules.
import { compileFieldCondition } from '../../util/cel/compile';
import { fingerprint } from '../../util/json/fingerprint';
import type { Mapping } from '../../util/json/values';
import { groupOf, type GroupKind } from '../../model/kinds';
import type { RuleOutcome } from '../../model/observation';

/** CEL expressions that decide the health of one kind's objects. @public */
export interface HealthRule extends GroupKind {
  /** Hash of the expressions, so that results in an old snapshot are not attributed to a changed rule. */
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
