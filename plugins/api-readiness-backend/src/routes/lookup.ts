import { NotFoundError } from '@backstage/errors';
import type { Platform, PlatformApi } from 'api-readiness-engine';
import type { InstanceRef } from 'backstage-plugin-api-readiness-common/internal';
import type { EstateSettings } from '../config/estates';
import type { Settings } from '../config/settings';
import type { Scope } from '../permissions/DefaultRule';

export type EstatesAndRedactor = Pick<Settings, 'estates' | 'redact'>;

export function findEstate(
  { estates, redact }: EstatesAndRedactor,
  name: string,
): EstateSettings {
  const estate = estates.find(candidate => candidate.name === name);
  if (!estate) throw new NotFoundError(`No estate is named "${redact(name)}"`);
  return estate;
}

export function findApi({ apis }: Platform, id: string): PlatformApi {
  const api = apis.find(candidate => candidate.id === id);
  if (!api) throw new NotFoundError(`No API has the id "${id}"`);
  return api;
}

/** The permission scope for reading or changing one instance. */
export function scopeOfInstance(
  { estate, api, namespace, name }: InstanceRef,
  { apis }: Platform,
): Scope {
  const owner = apis.find(({ id }) => id === api)?.settings.owner;
  return { estate, api, owner, namespace, names: [name] };
}
