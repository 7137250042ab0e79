import { groupKindOf, isSameKind, SECRET } from '../../model/kinds';
import type {
  Reading,
  Resource,
  StatusEvidence,
} from '../../model/observation';
import {
  asMapping,
  asMappings,
  asNumber,
  at,
  isMapping,
  type Mapping,
} from '../../util/json/values';
import { hasFailedPart, readFields } from './fields';
import {
  hasStatus,
  projectConditions,
  projectLine,
  projectText,
} from './projectStatus';
import { rowOf } from './rows';
import { compileHealthRule, type HealthRule } from './rules';

const MAX_SUMMARY = 200;

/** Ready and Synced fully describe a Crossplane object's health, so other status fields need not be read. */
function isCoveredByConditions({ conditions }: StatusEvidence): boolean {
  let found = 0;
  for (const { type } of conditions)
    if (type === 'Ready' || type === 'Synced') found++;
  return found > 1;
}

/** Adds health readings to a resource as its object arrives, because the full object is not kept. */
export function createHealthProjector(
  rules: HealthRule[],
): (object: Mapping, resource: Resource) => void {
  const rulesByKind = Map.groupBy(
    rules.map(rule => ({ rule, evaluate: compileHealthRule(rule) })),
    ({ rule }) => rule.kind,
  );

  const clean = (reading: Reading): Reading => ({
    ...reading,
    text: projectLine(reading.text, MAX_SUMMARY),
    message: projectText(reading.message),
  });

  function addEvidence(
    object: Mapping,
    evidence: StatusEvidence,
  ): string[] | undefined {
    const ruled = rulesByKind
      .get(evidence.kind)
      ?.find(({ rule }) => rule.group === evidence.group);
    if (ruled) evidence.ruled = ruled.evaluate(object);
    const row = rowOf(evidence);
    const reading = row?.read?.(asMapping(object.status), object);
    if (reading) evidence.reading = clean(reading);
    if (!evidence.hasStatus || isCoveredByConditions(evidence))
      return row?.wraps;
    if (!row && hasFailedPart(asMapping(object.status)))
      evidence.hasFailedPart = true;
    const fields = readFields(object);
    if (fields) {
      const { state, text, message } = clean(fields);
      if (state === 'paused' || state === 'exists')
        evidence.reading ??= { state, text };
      else evidence.phase = { state, text, message };
    }
    return row?.wraps;
  }

  return (object, resource) => {
    const path = addEvidence(object, resource);
    const { isTerminal } = rowOf(resource) ?? {};
    if (
      isTerminal &&
      asMappings(at(object, 'status', 'conditions')).some(isTerminal)
    )
      resource.isTerminal = true;
    const inner = path && at(object, ...path);
    if (!isMapping(inner)) return;
    const { group, kind } = groupKindOf(inner);
    if (!kind || isSameKind({ group, kind }, SECRET)) return;
    resource.wrapped = {
      group: projectLine(group, MAX_SUMMARY),
      kind: projectLine(kind, MAX_SUMMARY),
      generation: asNumber(at(inner, 'metadata', 'generation')),
      observedGeneration: asNumber(at(inner, 'status', 'observedGeneration')),
      hasStatus: hasStatus(inner.status),
      conditions: projectConditions(inner.status),
    };
    addEvidence(inner, resource.wrapped);
  };
}
