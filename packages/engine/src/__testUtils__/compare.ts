import {
  listOf,
  NOW,
  type Files,
  type KubeObject,
} from 'api-readiness-test-support';
import type { Change } from 'backstage-plugin-api-readiness-common/internal';
import { compareOnEstate } from '../changes/compareOnEstate';
import { definitionEdits } from '../changes/definitionEdits';
import { settleSides } from '../changes/plan';
import { changedSupport, supportChanges } from '../changes/support';
import { parseSnapshot } from '../estates/snapshots/parse';
import type { Observation } from '../model/observation';
import { buildPlatform } from '../repository/buildPlatform';
import { definitionsIn } from '../verdicts/assessEstate';
import { readingOf } from './judge';

const sourcesOf = (files: Files) =>
  Object.entries(files).map(([path, text]) => ({
    path,
    bytes: Buffer.from(text),
  }));

/** Compares two trees as `diff` does, on an estate named `prod` if its objects are given. */
export async function compareFiles(
  was: Files,
  is: Files,
  objects?: KubeObject[],
): Promise<Change[]> {
  const readings = [await readingOf(was), await readingOf(is)];
  let observation: Observation | undefined;
  const build = () => {
    const [before, after] = readings.map(reading =>
      buildPlatform([reading], observation && definitionsIn(observation)),
    );
    return { before, after };
  };
  const sides = await settleSides(build(), async plan => {
    const bytes = Buffer.from(listOf(objects ?? []));
    observation =
      objects &&
      parseSnapshot([{ path: 'e.json', bytes }], NOW.toISOString(), plan);
    return build();
  });
  const untouched = JSON.stringify(observation);
  const support = changedSupport({
    before: sourcesOf(was),
    after: sourcesOf(is),
  });
  const changes = compareOnEstate({
    support,
    ...sides,
    estate: observation && { name: 'prod', observation },
    now: NOW,
  });
  expect(JSON.stringify(observation)).toBe(untouched);
  return [
    ...changes,
    ...definitionEdits(sides, ['prod']),
    ...supportChanges(support),
  ];
}
