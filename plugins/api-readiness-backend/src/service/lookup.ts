import { NotFoundError } from '@backstage/errors';
import type { Platform, PlatformApi } from 'api-readiness-engine/internal';
import type { EstateSettings } from '../config/estates';
import type { Settings } from '../config/settings';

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
