import { packageKindSchema } from 'backstage-plugin-api-readiness-common/internal';
import type { GroupKind } from '../../model/kinds';

export const XRD = {
  group: 'apiextensions.crossplane.io',
  kind: 'CompositeResourceDefinition',
};
export const COMPOSITION = {
  group: 'apiextensions.crossplane.io',
  kind: 'Composition',
};
export const COMPOSITION_REVISION = {
  ...COMPOSITION,
  kind: 'CompositionRevision',
};
export const MRD = {
  group: 'apiextensions.crossplane.io',
  kind: 'ManagedResourceDefinition',
};
export const PACKAGE_GROUP = 'pkg.crossplane.io';

export const PACKAGE_KINDS: GroupKind[] = packageKindSchema.options.flatMap(
  kind => [
    { group: PACKAGE_GROUP, kind },
    { group: PACKAGE_GROUP, kind: `${kind}Revision` },
  ],
);
