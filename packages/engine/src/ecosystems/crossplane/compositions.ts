import {
  asMapping,
  asMappings,
  asString,
  at,
  unique,
  uniqueBy,
  type Mapping,
} from '../../util/json/values';
import type { Composition } from '../../model/definitions';
import { groupOf, kindKey, type GroupKind } from '../../model/kinds';
import type { Incomplete } from '../types';

const TEMPLATED_OBJECT =
  /^apiVersion: ["']?([\w./-]+)["']?\nkind: ["']?(\w+)/gm;

const BRANCH = /\{\{-?\s*(?:if|range|with|define)\b/;

const inputsOf = (spec: Mapping) =>
  asMappings(spec.pipeline).map(step => asMapping(step.input));

/** Whether a template branches, or a step has conditions or filters for its resources. */
const isConditional = (spec: Mapping) =>
  inputsOf(spec).some(
    input =>
      BRANCH.test(asString(at(input, 'inline', 'template')) ?? '') ||
      [input, ...asMappings(input.resources)].some(
        holder => holder.condition ?? holder.filters,
      ),
  );

function composedKinds(spec: Mapping): GroupKind[] {
  const inputs = inputsOf(spec);
  const bases = [spec, ...inputs]
    .flatMap(holder => asMappings(holder.resources))
    .map(r => asMapping(r.base));
  const templated = inputs
    .flatMap(input => [
      ...(asString(at(input, 'inline', 'template')) ?? '').matchAll(
        TEMPLATED_OBJECT,
      ),
    ])
    .map(([, apiVersion, kind]): Mapping => ({ apiVersion, kind }));
  const kinds = [...bases, ...templated]
    .filter(({ apiVersion, kind }) => asString(apiVersion) && asString(kind))
    .map(({ apiVersion, kind }) => ({
      group: groupOf(apiVersion),
      kind: String(kind),
    }))
    .filter(({ group }) => !group.endsWith('.fn.crossplane.io'));
  return uniqueBy(kinds, kindKey);
}

export function readComposition(manifest: Mapping): Composition | Incomplete {
  const spec = asMapping(manifest.spec);
  const kind = asString(at(spec, 'compositeTypeRef', 'kind'));
  if (!kind) return { lacks: 'spec.compositeTypeRef' };
  return {
    name: asString(at(manifest, 'metadata', 'name')) ?? '',
    composite: {
      group: groupOf(at(spec, 'compositeTypeRef', 'apiVersion')),
      kind,
    },
    functions: unique(
      asMappings(spec.pipeline).flatMap(
        step => asString(at(step, 'functionRef', 'name')) ?? [],
      ),
    ),
    composes: composedKinds(spec),
    isConditional: isConditional(spec),
    version: asString(at(spec, 'compositeTypeRef', 'apiVersion'))
      ?.split('/')
      .at(-1),
    labels: Object.fromEntries(
      Object.entries(asMapping(at(manifest, 'metadata', 'labels'))).map(
        ([key, value]) => [key, String(value)],
      ),
    ),
  };
}
