import { stringify } from 'yaml';

const definitionOf =
  (apiVersion: string, type: string) =>
  (kind: string, group: string, version = 'v1') => {
    const plural = `${kind.toLowerCase()}s`;
    const schema = { openAPIV3Schema: { type: 'object' } };
    return stringify({
      apiVersion,
      kind: type,
      metadata: { name: `${plural}.${group}` },
      spec: {
        group,
        names: { kind, plural },
        versions: [{ name: version, served: true, schema }],
      },
    });
  };

/** The smallest files that define an API. */
export const crd = definitionOf(
  'apiextensions.k8s.io/v1',
  'CustomResourceDefinition',
);
export const xrd = definitionOf(
  'apiextensions.crossplane.io/v2',
  'CompositeResourceDefinition',
);
