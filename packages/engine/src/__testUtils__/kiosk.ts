// A small Crossplane 2 API, for tests that vary one of its parts.
import {
  crd,
  erroring,
  minutesAgo,
  installed,
  object,
  ownedBy,
  ready,
  runningPackage,
  type KubeObject,
} from 'api-readiness-test-support';

export const KIOSK = 'fair.example.org/v1';
export const DISK = { apiVersion: 'cloud.example.org/v1', kind: 'Disk' };

const schemaWith = (properties: object) => ({
  type: 'object',
  properties: { spec: { type: 'object', properties } },
});

export const kioskXrd = (
  spec: object = {},
  fields: object = { size: { type: 'string' } },
) =>
  installed(
    object(
      'apiextensions.crossplane.io/v2',
      'CompositeResourceDefinition',
      'kiosks.fair.example.org',
      {
        spec: {
          scope: 'Namespaced',
          group: 'fair.example.org',
          names: { kind: 'Kiosk', plural: 'kiosks' },
          versions: [
            {
              name: 'v1',
              served: true,
              referenceable: true,
              schema: { openAPIV3Schema: schemaWith(fields) },
            },
          ],
          ...spec,
        },
      },
    ),
  );

export { ownedBy };

export const kioskCrd = (fields: object) =>
  ownedBy(
    crd(KIOSK, 'Kiosk', {
      namespaced: true,
      schema: schemaWith({
        ...fields,
        crossplane: {
          type: 'object',
          'x-kubernetes-preserve-unknown-fields': true,
        },
      }),
    }),
    kioskXrd(),
  );

export const composition = (
  name: string,
  { apiVersion = KIOSK, calls = 'render', labels = {}, input = {} } = {},
) =>
  object('apiextensions.crossplane.io/v1', 'Composition', name, {
    metadata: { labels },
    spec: {
      compositeTypeRef: { apiVersion, kind: 'Kiosk' },
      pipeline: [{ step: 'only', functionRef: { name: calls }, input }],
    },
  });

export const withDisk = (name: string) =>
  composition(name, { input: { resources: [{ base: DISK }] } });

export const render = runningPackage(
  'Function',
  'render',
  'example.org/fair/render:v1',
);

export const kiosk = (name: string, conditions = ready()) =>
  object(KIOSK, 'Kiosk', `team/${name}`, { conditions });

export const kioskRequest = (spec: object) => ({
  apiVersion: KIOSK,
  kind: 'Kiosk',
  metadata: { name: 'new', namespace: 'team' },
  spec,
});

export const stuckDisk = (age: number) =>
  ownedBy(
    object(DISK.apiVersion, DISK.kind, 'team/left', {
      metadata: {
        labels: { 'crossplane.io/composite': 'gone' },
        deletionTimestamp: minutesAgo(age),
      },
      conditions: erroring('delete failed: the disk is attached'),
    }),
    kiosk('gone'),
  );
