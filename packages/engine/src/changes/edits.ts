// What a change does to the objects that Git gives one estate.
import {
  shortVersion,
  type Pin,
} from 'backstage-plugin-api-readiness-common/internal';
import type { Composition } from '../model/definitions';
import { sourceOf } from '../repository/pins/dependencies';
import type { Platform } from '../repository/types';
import { fingerprint } from '../util/json/fingerprint';
import { unique, uniqueBy } from '../util/json/values';
import { pinsFor } from '../verdicts/packages';
import type { Sides } from './sides';

/** The objects with one name, before and after. Several on one side are alternatives, and an estate gets one. */
export interface Edit<T> extends Sides<T[]> {
  name: string;
  isChanged: boolean;
}

function editsOf<T extends { name: string }>(
  sides: Sides,
  list: (platform: Platform) => T[],
  nameOf: (item: T) => string,
  choose: (namesakes: T[]) => T[],
  contentOf: (item: T) => string,
): Edit<T>[] {
  const [was, is] = [sides.before, sides.after].map(platform =>
    Map.groupBy(list(platform), nameOf),
  );
  const summary = (items: T[]) => items.map(contentOf).sort().join();
  return unique([...was.keys(), ...is.keys()]).flatMap(key => {
    const [before, after] = [was, is].map(side =>
      uniqueBy(choose(side.get(key) ?? []), contentOf),
    );
    const [first] = [...before, ...after];
    const isChanged = summary(before) !== summary(after);
    return first ? { name: first.name, before, after, isChanged } : [];
  });
}

export const pinEdits = (sides: Sides, estate?: string): Edit<Pin>[] =>
  editsOf(
    sides,
    ({ pins }) => pins.filter(pin => !pin.dependencyOf),
    ({ kind, name }) => `${kind}/${name}`,
    pins => (estate ? pinsFor(estate, pins) : pins),
    ({ image }) => image,
  );

/** A dependency's name follows the rest of Git, so it is known by its image. */
export const dependencyEdits = (sides: Sides): Edit<Pin>[] =>
  editsOf(
    sides,
    ({ pins }) => pins.filter(pin => pin.dependencyOf),
    pin => `${pin.dependencyOf} ${sourceOf(pin)}`,
    pins => pins,
    ({ image }) => shortVersion(image),
  );

export const compositionEdits = (
  sides: Sides,
  estate?: string,
): Edit<Composition>[] =>
  editsOf(
    sides,
    ({ apis }) => apis.flatMap(api => api.compositions),
    ({ name }) => name,
    all => {
      const own = all.filter(item => item.estate === estate);
      return own.length > 0
        ? own
        : all.filter(
            item => !item.estate && !item.notOn?.includes(estate ?? ''),
          );
    },
    ({ location, estate: owner, notOn, ...composition }) =>
      fingerprint(composition),
  );
