import type { CompositionChoice, Observed } from '../../model/observation';
import {
  asMapping,
  asNumber,
  asString,
  at,
  isMapping,
  type Mapping,
} from '../../util/json/values';
import { memoize } from '../../util/runtime/memoize';

/** Thousands of instances follow the latest revision of a few Compositions. */
const following = memoize(name =>
  memoize((revision): CompositionChoice => ({
    name,
    revision: revision || undefined,
  })),
);

export function compositionOf({
  spec,
}: Mapping): CompositionChoice | undefined {
  if (!isMapping(spec)) return undefined;
  // Crossplane 1 keeps these fields at the top of `spec`.
  const fields = asMapping(spec.crossplane ?? spec);
  const name = asString(at(fields, 'compositionRef', 'name'));
  const hasSelector = fields.compositionSelector ? true : undefined;
  const isHeld =
    fields.compositionUpdatePolicy === 'Manual' ||
    fields.compositionRevisionSelector;
  const revision = asString(at(fields, 'compositionRevisionRef', 'name'));
  const heldAt = isHeld ? revision : undefined;
  if (hasSelector || heldAt) return { name, revision, heldAt, hasSelector };
  return name ? following(name)(revision ?? '') : undefined;
}

export function projectRevision(object: Mapping, name: string): Observed[] {
  const composition = asString(
    at(object, 'metadata', 'labels', 'crossplane.io/composition-name'),
  );
  const number = asNumber(at(object, 'spec', 'revision'));
  return composition && number
    ? [{ type: 'composition-revision', name, composition, number }]
    : [];
}
