import type { Pin } from 'backstage-plugin-api-readiness-common';
import { asString, at, isMapping, unique } from '../../util/json/values';
import { isExact, parseImage } from '../../model/images';
import { parseHelmYaml } from '../helm';
import { readManifests } from '../manifests';

/** Finds one package's image in any version of the file that pins it. */
export interface PinReader {
  /** Text that any file with this pin contains. */
  needle: string;
  imageIn(text: string): string | undefined;
}

/** Parsing is most of the cost of history, and a file may hold many pins. `known` has the texts that were parsed before. */
export function createManifestCache(
  known: Map<string, Pin[]>,
): (text: string) => Pin[] {
  return text => {
    const pins =
      known.get(text) ?? readManifests(text, { repository: '', path: '' }).pins;
    known.set(text, pins);
    return pins;
  };
}

const only = <T>(values: T[]) => (values.length === 1 ? values[0] : undefined);

/** Each string in a YAML value, with its path. A list item is identified by its name, because its position may change. */
function* textsIn(
  value: unknown,
  keys: string[],
): Generator<[string[], string]> {
  if (typeof value === 'string') yield [keys, value];
  else if (isMapping(value))
    for (const [key, item] of Object.entries(value))
      yield* textsIn(item, [...keys, key]);
  else if (Array.isArray(value))
    for (const item of value)
      yield* textsIn(item, [...keys, asString(at(item, 'name')) ?? '']);
}

/** For a values file, where one key holds the tag or the digest. */
function valueReader({ image }: Pin, current: string): PinReader | undefined {
  const textsOf = (text: string) =>
    parseHelmYaml(text).documents.flatMap(({ value }) => [
      ...textsIn(value, []),
    ]);
  const { tag, digest } = parseImage(image);
  const versions = [`${tag}@${digest}`, digest ?? tag];
  const [keys, version] =
    only(textsOf(current).filter(([, text]) => versions.includes(text))) ?? [];
  if (!keys || !version || !image.endsWith(version)) return undefined;
  // Drop the tag beside a digest: it is the current one, and does not describe an older digest.
  const stem = image.slice(0, -version.length).replace(/:[^:/]+@$/, '@');
  return {
    needle: keys.findLast(Boolean) ?? version,
    imageIn(text) {
      const [, then] =
        only(textsOf(text).filter(([other]) => `${other}` === `${keys}`)) ?? [];
      return then === version ? image : then && stem + then;
    },
  };
}

/** Most versions of a file differ from the current one only in the image, and need no parsing. */
function imageSwappedIn(
  text: string,
  current: string,
  image: string,
): string | undefined {
  const [before, after, ...more] = current.split(image);
  if (
    after === undefined ||
    more.length > 0 ||
    !text.startsWith(before) ||
    !text.endsWith(after)
  )
    return undefined;
  const other = text.slice(before.length, text.length - after.length);
  return /^\w[\w./:@-]*\w$/.test(other) && isExact(other) ? other : undefined;
}

/** The first reader that finds the current image in the current file. */
export function choosePinReader(
  pin: Pin,
  current: string,
  pinsIn: (text: string) => Pin[],
): PinReader | undefined {
  const { path } = parseImage(pin.image);
  const isSamePath = (image: string) => parseImage(image).path === path;
  const needle = path.slice(Math.max(0, path.lastIndexOf('/')));
  const isCandidate = ({ kind, image }: Pin) =>
    kind === pin.kind && isExact(image);
  const inManifest = (text: string) => {
    const swapped =
      text !== current && imageSwappedIn(text, current, pin.image);
    if (swapped) return swapped;
    const pins = pinsIn(text);
    return (
      pins.find(other => other.name === pin.name && isCandidate(other)) ??
      only(
        pins.filter(
          other =>
            other.image.includes(path) &&
            isCandidate(other) &&
            isSamePath(other.image),
        ),
      )
    )?.image;
  };
  // A patch, or a values file, may spell the whole image out.
  const inText = (text: string) => {
    const words = text.replace(/(?<!\S)#.*/g, '').match(/[\w./:@-]+/g) ?? [];
    return only(
      unique(words.filter(word => word.includes(needle) && isSamePath(word))),
    );
  };
  const imageIn = [inManifest, inText].find(
    read => read(current) === pin.image,
  );
  return imageIn ? { needle, imageIn } : valueReader(pin, current);
}
