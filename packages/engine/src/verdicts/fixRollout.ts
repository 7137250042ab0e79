import type { Defect } from 'backstage-plugin-api-readiness-common/internal';
import { hasFix, isTemplated } from '../model/images';
import type { PlatformApi } from '../repository/types';
import { findPackage } from './packages';
import type { EstateStatus } from './types';

/** An API's defects, each with how far its fix has got on the estates that can be read. */
export function defectsWithRollout(
  { knowledge, registeredDefects }: PlatformApi,
  statuses: EstateStatus[],
): Defect[] {
  const fixes = new Map(registeredDefects.map(one => [one.id, one.fixedIn]));
  return knowledge.defects.map(defect => {
    const fix = fixes.get(defect.id);
    if (!fix) return defect;
    const estatesWhere = (version: 'running' | 'pinned') =>
      statuses
        .filter(({ assessment, error }) => {
          const packages = (!error && assessment?.packages) || [];
          const image = findPackage(packages, fix.package)?.[version];
          return image && !isTemplated(image) && hasFix(image, fix);
        })
        .map(({ name }) => name);
    return {
      ...defect,
      fixedOn: estatesWhere('running'),
      fixPinnedOn: estatesWhere('pinned'),
    };
  });
}
