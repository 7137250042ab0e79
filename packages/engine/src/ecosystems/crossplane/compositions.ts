import type { Composition } from '../../model/definitions';
import { groupKindOf, groupOf, kindKey } from '../../model/kinds';
import {
  asMapping,
  asMappings,
  asString,
  at,
  unique,
  uniqueBy,
  type Mapping,
} from '../../util/json/values';
import type { Incomplete } from '../types';

const TEMPLATED_OBJECT =
  /^apiVersion: ["']?([\w./-]+)["']?\nkind: ["']?(\w+)/gm;

const BLOCK_EDGE = /\{\{-?\s*(if|range|with|define|block|end)\b/;

interface Shown {
  object: Mapping;
  isConditional: boolean;
}

const inputsOf = (spec: Mapping) =>
  asMappings(spec.pipeline).map(step => asMapping(step.input));

/** The objects that a template shows. One inside a block is composed only for some requests. */
function templatedObjects(template: string): Shown[] {
  let depth = 0;
  // `split` puts each block's keyword between the stretches of text.
  return template.split(BLOCK_EDGE).flatMap((text, index) => {
    if (index % 2 === 1) {
      depth += text === 'end' ? -1 : 1;
      return [];
    }
    return [...text.matchAll(TEMPLATED_OBJECT)].map(([, apiVersion, kind]) => ({
      object: { apiVersion, kind },
      isConditional: depth !== 0,
    }));
  });
}

function composedKinds(
  spec: Mapping,
): Pick<Composition, 'composes' | 'isConditional' | 'alwaysComposes'> {
  const inputs = inputsOf(spec);
  const shown = [
    ...[spec, ...inputs]
      .flatMap(holder => asMappings(holder.resources))
      .map(({ base, condition, filters }) => ({
        object: asMapping(base),
        isConditional: !!(condition ?? filters),
      })),
    ...inputs.flatMap(input =>
      templatedObjects(asString(at(input, 'inline', 'template')) ?? ''),
    ),
  ].filter(
    ({ object }) => asString(object.apiVersion) && asString(object.kind),
  );
  const kindsOf = (objects: Shown[]) =>
    uniqueBy(
      objects.map(({ object }) => groupKindOf(object)),
      kindKey,
    ).filter(({ group }) => !group.endsWith('.fn.crossplane.io'));

  const composes = kindsOf(shown);
  // A step's own condition or filter may drop any resource.
  const isFiltered = inputs.some(input => input.condition ?? input.filters);
  const always = isFiltered
    ? []
    : kindsOf(shown.filter(({ isConditional }) => !isConditional));
  const isConditional = always.length < composes.length;
  return {
    composes,
    isConditional,
    ...(isConditional && { alwaysComposes: always }),
  };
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
    ...composedKinds(spec),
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
