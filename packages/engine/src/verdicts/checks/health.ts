import {
  nextStep,
  type Finding,
  type InstanceNode,
} from 'backstage-plugin-api-readiness-common/internal';
import { isSameKind, kindKey } from '../../model/kinds';
import { uniqueBy } from '../../util/json/values';
import { listOf } from '../../util/strings/phrases';
import type { Check, CheckContext } from '../types';
import { unreadableFinding } from './unreadable';

const MAX_KINDS = 3;

/** The register's health rules for this API's kinds that the snapshot was taken without. */
function missedRules({ api, view, instances }: CheckContext) {
  if (instances.size === 0) return [];
  return (api.healthRules ?? []).filter(
    rule =>
      !view.observation.rules.includes(rule.key) &&
      [api, ...instances.composed].some(kind => isSameKind(kind, rule)),
  );
}

export const healthRuleMissed: Check = context =>
  missedRules(context).map(({ kind }) =>
    unreadableFinding(
      {
        message: 'The snapshot was taken without its rule.',
        ...nextStep(context.team, 'take the snapshot again, with --repo.'),
      },
      `${kind} objects were not judged by the register. `,
    ),
  );

export const healthUnknown: Check = context => {
  const { instances, team } = context;
  const nodes = instances.notable.flatMap(instance =>
    instance.nodes.filter(({ state }) => state === 'unknown'),
  );
  const missed = missedRules(context);
  const kindsWith = (why: InstanceNode['unjudged']) =>
    uniqueBy(
      nodes
        .filter(node => node.unjudged === why)
        .map(({ group = '', kind }) => ({ group, kind })),
      kindKey,
    )
      .filter(kind => !missed.some(rule => isSameKind(rule, kind)))
      .slice(0, MAX_KINDS);
  const notice = (message: string, action: string): Finding => ({
    code: 'health-unknown',
    effect: 'notice',
    message,
    ...nextStep(team, action),
  });

  const [unjudged, faulty] = [kindsWith('no-rule'), kindsWith('rule-fault')];
  const findings: Finding[] = [];
  if (unjudged.length > 0) {
    const rules = unjudged.map(
      ({ group, kind }) =>
        `{ apiVersion: ${group ? `${group}/` : ''}v1, kind: ${kind}, current: "status.FIELD == 'VALUE'" }`,
    );
    findings.push(
      notice(
        `No rule says when ${listOf(unjudged.map(({ kind }) => kind))} objects are healthy.`,
        `add to the register, with the field that shows it: health: [${rules.join(', ')}]`,
      ),
    );
  }
  if (faulty.length > 0)
    findings.push(
      notice(
        `The register's health rule fails on ${listOf(faulty.map(({ kind }) => kind))} objects.`,
        "correct the rule's types in the register.",
      ),
    );
  return findings;
};
