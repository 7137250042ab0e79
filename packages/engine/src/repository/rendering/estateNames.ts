// Which estate a folder or a values file is for.
import path from 'node:path/posix';

export interface EstateOverlay {
  estate: string;
  /** A folder or a Helm values file, from the repository's root. */
  path: string;
}

export interface Estates {
  names: string[];
  /** Configured overlays. An estate that has one is not matched by its name. */
  overlays: EstateOverlay[];
}

/** Each child of such a folder is for one estate. */
export const HOLDS_ESTATES =
  /^(?:overlays?|clusters?|envs?|environments?|estates|stages)$/i;
export const SHARED_NAME =
  /^_?(?:bases?|common|shared|all|defaults?|components|templates?)$/i;
export const USUAL_NAME =
  /^(?:prod|production|preprod|staging|stage|dev|development|qa|uat|sandbox)$/i;

/** Tests, examples and archives are no estate's. */
export const isForTests = (file: string): boolean =>
  /(?:^|\/)(?:tests?|e2e|testdata|fixtures|examples?|samples?|ci|[._]?archived?)\//i.test(
    file,
  );

export function estateNamed(
  name: string,
  { names, overlays }: Estates,
): string | undefined {
  return names.find(
    estate =>
      estate.toLowerCase() === name.toLowerCase() &&
      !overlays.some(overlay => overlay.estate === estate),
  );
}

/** The estate that a values file of this chart would be for, going by its path. */
export function nameInValuesFile(
  file: string,
  chart: string,
): string | undefined {
  if (!/\.ya?ml$/i.test(file)) return undefined;
  const { name, dir } = path.parse(file);
  const affixed = /^values[-._](.+)$|^(.+)[-._]values$/i.exec(name);
  if (affixed) return affixed[1] ?? affixed[2];
  const folders = dir.split('/').filter(folder => folder !== chart);
  if (name === 'values' || name === chart)
    return folders.findLast(folder => folder !== 'values') || undefined;
  const parent = folders.at(-1) ?? '';
  return parent === 'values' || HOLDS_ESTATES.test(parent) ? name : undefined;
}
