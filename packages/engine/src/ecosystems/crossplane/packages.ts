import { packageKindSchema } from 'backstage-plugin-api-readiness-common/internal';
import {
  asMapping,
  asMappings,
  asString,
  at,
  type Mapping,
} from '../../util/json/values';
import type { Observed, Resource } from '../../model/observation';
import { controllerOf } from '../owners';
import type { Declared, Incomplete } from '../types';

/** Only `crossplane render` reads these annotations, from a file that no estate applies. */
const isForLocalRendering = (manifest: Mapping) =>
  Object.keys(asMapping(at(manifest, 'metadata', 'annotations'))).some(key =>
    key.startsWith('render.crossplane.io/'),
  );

export function readPin(manifest: Mapping): Declared | Incomplete | undefined {
  const kind = packageKindSchema.safeParse(manifest.kind).data;
  if (!kind || isForLocalRendering(manifest)) return undefined;
  const name = asString(at(manifest, 'metadata', 'name'));
  const image = asString(at(manifest, 'spec', 'package'))?.trim();
  if (!name) return { lacks: 'metadata.name' };
  return image ? { pin: { name, kind, image } } : { lacks: 'spec.package' };
}

export function projectPackage(
  object: Mapping,
  { kind, name, conditions }: Resource,
  text: (value: unknown) => string | undefined,
): Observed[] {
  const packageKind = packageKindSchema.safeParse(
    kind.replace(/Revision$/, ''),
  ).data;
  if (!packageKind) return [];
  if (kind === packageKind) {
    return [
      {
        type: 'package',
        kind: packageKind,
        name,
        requested: text(at(object, 'spec', 'package')),
        conditions,
      },
    ];
  }
  return [
    {
      type: 'revision',
      kind: packageKind,
      name,
      package:
        asString(
          at(object, 'metadata', 'labels', 'pkg.crossplane.io/package'),
        ) ??
        controllerOf(object)?.name ??
        name,
      image: text(at(object, 'spec', 'image')) ?? '',
      active: at(object, 'spec', 'desiredState') === 'Active',
      conditions,
      crds: asMappings(at(object, 'status', 'objectRefs'))
        .filter(ref => String(ref.kind).endsWith('ResourceDefinition'))
        .map(ref => String(ref.name)),
    },
  ];
}
