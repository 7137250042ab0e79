import type { Pin } from 'backstage-plugin-api-readiness-common';
import { parseImage } from '../../model/images';
import type { SourceFile } from '../types';
import { choosePinReader, type PinReader } from './pinReader';

const SETS_VERSIONS = /(?:kustomization|values)[^/]*\.ya?ml$/i;

/** The file in which a pin's version is written. For a rendered pin, that may be a patch or a values file. */
export function findPinSource(
  pin: Pin,
  files: SourceFile[],
  textOf: (path: string) => string | undefined,
  pinsIn: (text: string) => Pin[],
): { path: string; reader: PinReader } | undefined {
  const { path: imagePath, tag, digest } = parseImage(pin.image);
  const chart = /^(|.*\/)templates\//.exec(pin.path)?.[1];
  // Another chart's values may hold the same tag by chance.
  const isAboutIt = (path: string, text: string) =>
    (chart !== undefined && path.startsWith(chart)) ||
    [pin.name, ...imagePath.split('/').slice(-1)].some(n => text.includes(n));
  const words = (text: string) =>
    `-${text.toLowerCase().replace(/[/._]/g, '-')}-`;
  const { estate } = pin;

  const likeliestFirst: ((file: SourceFile) => unknown)[] = [
    ({ path }) => path === pin.path,
    ({ path }) =>
      estate && /\.ya?ml$/i.test(path) && words(path).includes(words(estate)),
    ({ path }) => chart !== undefined && path === `${chart}values.yaml`,
    ({ path, rendering }) => rendering?.isPatch || SETS_VERSIONS.test(path),
  ];
  for (const isCandidate of likeliestFirst) {
    const found = files.filter(isCandidate).flatMap(({ path }) => {
      const text = textOf(path) ?? '';
      const reader =
        (path === pin.path ||
          (text.includes(digest ?? tag ?? '') && isAboutIt(path, text))) &&
        choosePinReader(pin, text, pinsIn);
      return reader ? [{ path, reader }] : [];
    });
    if (found.length > 0) return found.length === 1 ? found[0] : undefined;
  }
  return undefined;
}
