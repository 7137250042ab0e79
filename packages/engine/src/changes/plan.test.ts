import { listOf, NOW } from 'api-readiness-test-support';
import { platformOf } from '../__testUtils__/judge';
import { kiosk, kioskXrd } from '../__testUtils__/kiosk';
import { parseSnapshot } from '../estates/snapshots/parse';
import type { Observation } from '../model/observation';
import { readingFor, settleSides } from './plan';

const matching = (name: string) =>
  platformOf({
    'xrd.json': JSON.stringify(kioskXrd()),
    'api-readiness.yaml': JSON.stringify({
      defects: [
        {
          id: 'd',
          title: 'It leaks',
          apis: ['Kiosk'],
          effect: 'blocks',
          when: `self.metadata.name == '${name}'`,
        },
      ],
    }),
  });

it("evaluates both sides' rules for one defect in one reading", async () => {
  const sides = { before: await matching('one'), after: await matching('two') };
  const bytes = Buffer.from(listOf([kioskXrd(), kiosk('one'), kiosk('two')]));
  const readings: Observation[] = [];
  await settleSides(sides, async plan => {
    readings.push(
      parseSnapshot([{ path: 'e.json', bytes }], NOW.toISOString(), plan),
    );
    return sides;
  });
  const matched = (side: 'before' | 'after') =>
    readingFor(side, sides, readings[0]).observation.items.flatMap(item =>
      item.type === 'resource' && item.matched?.includes('d') ? item.name : [],
    );
  expect(readings).toHaveLength(1);
  expect([matched('before'), matched('after')]).toEqual([['one'], ['two']]);
});
