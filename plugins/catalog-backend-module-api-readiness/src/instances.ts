import type { ResourceEntity } from '@backstage/catalog-model';
import {
  ANNOTATION_INSTANCE,
  hasCountedInstances,
  labelOfApi,
  stringifyInstanceRef,
  type Api,
  type InstanceRef,
} from 'backstage-plugin-api-readiness-common/internal';
import type { InstanceSettings } from './config';
import { managedBy, type EntityDefaults } from './entities';
import { entityName } from './names';
import type { PlatformReading } from './readPlatform';
import { safeEntity } from './outsideText';

/** An instance's entity. No field in it changes with the instance's health, or when the instance is recreated. */
export function instanceEntity(
  instance: InstanceRef,
  api: Api,
  { namespace, owner }: EntityDefaults,
): ResourceEntity {
  const ref = stringifyInstanceRef(instance);
  const place = [instance.namespace, instance.estate].filter(Boolean);
  return safeEntity({
    apiVersion: 'backstage.io/v1alpha1',
    kind: 'Resource',
    metadata: {
      // The name starts with a readable part. `ref` makes it unique, also among the estates' entities.
      name: entityName([instance.name, instance.namespace, ref].join('\0')),
      namespace,
      title: `${instance.name} (${place.join(', ')})`,
      description: `${labelOfApi(api)} ${instance.name} ${instance.namespace ? `in ${instance.namespace} ` : ''}on ${instance.estate}.`,
      annotations: {
        ...managedBy(`instances/${ref}`),
        [ANNOTATION_INSTANCE]: ref,
      },
    },
    spec: {
      type: 'instance',
      owner,
      dependsOn: [
        `api:${namespace}/${entityName(api.id)}`,
        `resource:${namespace}/${entityName(instance.estate)}`,
      ],
    },
  });
}

export function isWanted(
  { api, namespace = '' }: InstanceRef,
  { apis, namespaces }: InstanceSettings,
): boolean {
  return (
    (apis?.includes(api) ?? true) && (namespaces?.includes(namespace) ?? true)
  );
}

/** Whether an unlisted instance may still exist, because its estate or its API could not be read. */
export function mayStillExist(
  instance: InstanceRef,
  { apis, estates, hasAllApis }: PlatformReading,
): boolean {
  const estate = estates.find(({ name }) => name === instance.estate);
  if (!estate) return false;
  if (estate.error || !estate.observedAt) return true;
  const api = apis.find(({ id }) => id === instance.api);
  if (!api) return !hasAllApis;
  return !hasCountedInstances(api.estates[estate.name]);
}
