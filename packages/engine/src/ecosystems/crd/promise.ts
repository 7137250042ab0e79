// A Kratix Promise holds the CRD of the API that it offers.
import { CRD, groupKindOf, isSameKind } from '../../model/kinds';
import {
  asMapping,
  asMappings,
  at,
  isMapping,
  type Mapping,
} from '../../util/json/values';

const PROMISE = { group: 'platform.kratix.io', kind: 'Promise' };
/** Kratix puts one of these on the CRD that it installs. */
const LABELS = ['kratix.io/promise-name', 'kratix-promise-id'];

/** The CRD in a Promise's `spec.api`, as Kratix labels it. A Promise may have none. */
export function promisedCrd(manifest: Mapping): Mapping | undefined {
  const api = at(manifest, 'spec', 'api');
  if (
    !isSameKind(groupKindOf(manifest), PROMISE) ||
    !isMapping(api) ||
    Object.keys(api).length === 0
  )
    return undefined;
  return {
    ...api,
    apiVersion: `${CRD.group}/v1`,
    kind: CRD.kind,
    metadata: { labels: { [LABELS[0]]: '' } },
  };
}

/** A CRD's versions. Kratix replaces the schema of `status` with its own, so that part is no drift and is left out. */
export function versionsOf(crd: Mapping): unknown {
  const versions = at(crd, 'spec', 'versions');
  const labels = asMapping(at(crd, 'metadata', 'labels'));
  if (!LABELS.some(label => label in labels)) return versions;
  return asMappings(versions).map(version => {
    const schema = asMapping(at(version, 'schema', 'openAPIV3Schema'));
    const { status, ...properties } = asMapping(schema.properties);
    return {
      ...version,
      subresources: { status: {} },
      schema: { openAPIV3Schema: { ...schema, properties } },
    };
  });
}
