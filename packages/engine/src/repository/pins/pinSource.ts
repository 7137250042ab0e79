import type { Pin } from 'backstage-plugin-api-readiness-common';
import { parseImage, shortNameOf } from '../../model/images';
import { memoize } from '../../util/runtime/memoize';
import type { SourceFile } from '../types';
import { choosePinReader, type PinReader } from './pinReader';

const SETS_VERSIONS = /(?:kustomization|values)[^/]*\.ya?ml$/i;

const words = (text: string) =>
  `-${text.toLowerCase().replace(/[/._]/g, '-')}-`;

/**
 * Makes a function that finds the file in which a pin's version is written. For a rendered pin, that may be a patch or
 * a values file.
 */
export function createPinSourceFinder(
  files: SourceFile[],
  currentText: (path: string) => string | undefined,
  pinsIn: (text: string) => Pin[],
): (pin: Pin) => { path: string; reader: PinReader } | undefined {
  const textOf = memoize(path => currentText(path) ?? '');
  const namedAfter = memoize(estate =>
    files
      .map(({ path }) => path)
      .filter(
        path => /\.ya?ml$/i.test(path) && words(path).includes(words(estate)),
      ),
  );
  const overrides = files
    .filter(
      ({ path, rendering }) => rendering?.isPatch || SETS_VERSIONS.test(path),
    )
    .map(({ path }) => path);

  return pin => {
    const { tag, digest } = parseImage(pin.image);
    const names = [pin.name, shortNameOf(pin.image)];
    const chart = /^(|.*\/)templates\//.exec(pin.path)?.[1];
    // Another chart's values may hold the same tag by chance.
    const isAboutIt = (path: string, text: string) =>
      (chart !== undefined && path.startsWith(chart)) ||
      names.some(name => text.includes(name));
    const likeliestFirst = [
      [pin.path],
      pin.estate ? namedAfter(pin.estate) : [],
      chart === undefined ? [] : [`${chart}values.yaml`],
      overrides,
    ];
    for (const paths of likeliestFirst) {
      const found = paths.flatMap(path => {
        const text = textOf(path);
        const reader =
          (path === pin.path ||
            (text.includes(digest ?? tag ?? '') && isAboutIt(path, text))) &&
          choosePinReader(pin, text, pinsIn);
        return reader ? [{ path, reader }] : [];
      });
      if (found.length > 0) return found.length === 1 ? found[0] : undefined;
    }
    return undefined;
  };
}
