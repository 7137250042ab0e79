// Which estate a GitOps object applies to.
import path from 'node:path/posix';
import type { EstateFolders } from '../EstateFolders';
import { nameInValuesFile, USUAL_NAME } from '../estateNames';
import type { EstateKey, Found, Target } from './types';

export function estateOf(
  { cluster, hints = [] }: Target,
  found: Found,
  folders: EstateFolders,
): EstateKey {
  const { names } = folders.estates;
  const configured = (name = '') =>
    names.find(estate => estate.toLowerCase() === name.toLowerCase());
  const host = cluster?.server?.replace(/^\w+:\/\/|[:/].*/g, '').split('.');
  const named =
    configured(cluster?.name) ?? host?.map(configured).find(Boolean);
  if (named) return named;
  if (found.estate && !cluster?.isGenerated) return found.estate;

  // Where each cluster has its own Argo CD, only the overlay or values file shows the estate.
  const hinted = hints.flatMap(hint => {
    const name = hint.includes('.') ? nameInValuesFile(hint, '') : hint;
    return (
      folders.ownerOf(path.join(hint, '_')) ??
      configured(name) ??
      (USUAL_NAME.test(name ?? '') ? hint : [])
    );
  });
  return hinted.at(-1) ?? cluster?.name ?? (cluster ? undefined : found.estate);
}
