import { NotFoundError } from '@backstage/errors';
import type { EstateSettings } from '../config/estates';
import type { Settings } from '../config/settings';

export function findEstate(
  { estates, redact }: Settings,
  name: string,
): EstateSettings {
  const estate = estates.find(candidate => candidate.name === name);
  if (!estate) throw new NotFoundError(`No estate is named "${redact(name)}"`);
  return estate;
}
