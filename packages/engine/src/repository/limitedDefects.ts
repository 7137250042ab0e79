import { nextStep } from 'backstage-plugin-api-readiness-common/internal';
import { didYouMean, listOf } from '../util/strings/phrases';
import { lineOf } from './register/parse';
import { holdsOn, isAmong, type Reach } from './register/reach';
import type { Platform, RepositoryReading } from './types';

const narrowed = new WeakMap<Platform, Map<string, Platform>>();

/** The platform with only the defects that apply now to an estate, or to any. It is the same object until one of them expires. */
export function platformOn(
  platform: Platform,
  estate: string | undefined,
  now: Date,
): Platform {
  const holds = platform.apis.map(api =>
    api.registeredDefects.map(defect => holdsOn(defect, estate, now)),
  );
  if (holds.flat().every(Boolean)) return platform;
  const known = narrowed.get(platform) ?? new Map<string, Platform>();
  const key = holds.join();
  const result = known.get(key) ?? {
    ...platform,
    apis: platform.apis.map((api, place) => ({
      ...api,
      registeredDefects: api.registeredDefects.filter(
        (_, index) => holds[place][index],
      ),
    })),
  };
  narrowed.set(platform, known.set(key, result));
  return result;
}

/**
 * Reports each name under `estates` that no estate has, in the register and on the defect's APIs. It is
 * not a mistake, since one register serves portals and commands that read different estates.
 */
export function withUnknownEstates(
  platform: Platform,
  readings: RepositoryReading[],
  estates: string[],
): Platform {
  if (estates.length === 0) return platform;
  const unknownIn = ({ estates: named = [] }: Reach) =>
    named.filter(name => !isAmong(estates, name));
  const describe = (id: string, name: string) =>
    `The defect "${id}" names the estate "${name}", which is not among those that are read (${listOf(estates)}).${didYouMean(name, estates)}`;
  const problems = readings
    .flatMap(({ content }) => content?.registers ?? [])
    .flatMap(({ entries, location, lines }) =>
      entries.defects.flatMap((defect, index) =>
        unknownIn(defect).map(name => ({
          ...location,
          line: lineOf(lines, ['defects', index, 'estates']),
          message: describe(defect.id, name),
        })),
      ),
    );
  return {
    ...platform,
    problems: [...platform.problems, ...problems],
    apis: platform.apis.map(api => ({
      ...api,
      doubts: [
        ...api.doubts,
        ...api.registeredDefects
          .filter(({ effect }) => effect !== 'notice')
          .flatMap(defect =>
            unknownIn(defect).map(name => ({
              message: describe(defect.id, name),
              ...nextStep('Platform team', 'correct the name, if it is wrong.'),
              blind: false,
            })),
          ),
      ],
    })),
  };
}
