// A dependency has an image and no name, and belongs to the Configuration that its folder is built into.
import type { Pin } from 'backstage-plugin-api-readiness-common';
import { frameworkOf } from '../../ecosystems';
import { installedNameOf, parseImage } from '../../model/images';
import { pinKey, type PinHistory } from '../../model/pinHistory';
import type { ListedApi } from '../apiIdentity';
import type {
  ConfigurationSource,
  Platform,
  RepositoryReading,
} from '../types';

/** A Configuration holds the XRDs beneath its crossplane.yaml, and no other kind of definition. */
export function configurationOf(
  api: ListedApi,
  readings: RepositoryReading[],
): string | undefined {
  const { location } = api;
  if (!location || !frameworkOf(api).packageSource) return undefined;
  return readings
    .find(({ name }) => name === location.repository)
    ?.content?.configurations?.filter(({ folder }) =>
      location.path.startsWith(folder),
    )
    .sort((a, b) => b.folder.length - a.folder.length)
    .at(0)?.name;
}

/** The package that a pin is of, whatever its name and its registry. */
export const sourceOf = ({
  kind,
  image,
}: Pick<Pin, 'kind' | 'image'>): string => `${kind}/${parseImage(image).path}`;

/**
 * Names each dependency as the rest of Git does: after a pin of the same package, or else as a Composition or a
 * register calls it. Crossplane's longer name also tells two packages with one short name apart.
 */
export function nameDependencies(
  pins: Pin[],
  histories: PinHistory[],
  used: string[],
): Required<Pick<Platform, 'pins' | 'pinHistories'>> {
  if (!pins.some(pin => pin.dependencyOf))
    return { pins, pinHistories: histories };
  const called = new Set(used);
  const pinned = new Map(
    pins.filter(pin => !pin.dependencyOf).map(pin => [sourceOf(pin), pin.name]),
  );
  const sources = new Map(
    [...Map.groupBy(pins, pin => pin.name)].map(([name, group]) => [
      name,
      new Set(group.map(sourceOf)),
    ]),
  );
  function nameOf(pin: Pin): string {
    const long = installedNameOf(pin.image);
    const isShared = sources.get(pin.name)?.size !== 1;
    return (
      pinned.get(sourceOf(pin)) ??
      (called.has(long) || isShared ? long : pin.name)
    );
  }
  const names = new Map(
    pins.filter(pin => pin.dependencyOf).map(pin => [pinKey(pin), nameOf(pin)]),
  );
  const renamed = <T extends PinHistory['pin']>(pin: T): T => ({
    ...pin,
    name: names.get(pinKey(pin)) ?? pin.name,
  });
  return {
    pins: pins.map(renamed),
    pinHistories: histories.map(history => ({
      ...history,
      pin: renamed(history.pin),
    })),
  };
}

/** The project that builds a function. `functions/x` is pushed as `<repository>_x`, and a name drops the underscore. */
export function projectEmbedding(
  name: string,
  configurations: ConfigurationSource[] = [],
): string | undefined {
  return configurations.find(({ image }) => {
    const prefix = image && installedNameOf(image);
    return prefix && name.startsWith(prefix) && name[prefix.length] !== '-';
  })?.name;
}
