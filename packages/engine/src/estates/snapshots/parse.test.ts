import {
  connection,
  demoEstates,
  erroring,
  grafanaEstate,
  listOf,
  NOW,
  object,
  plantedKey,
} from 'api-readiness-test-support';
import fc from 'fast-check';
import { stringify } from 'yaml';
import { judge } from '../../__testUtils__/judge';
import { toSnapshot } from './format';
import { parseSnapshot } from './parse';

const parse = (...texts: (string | Buffer)[]) =>
  parseSnapshot(
    texts.map((text, index) => ({
      path: `part-${index}`,
      bytes: Buffer.from(text),
    })),
    NOW.toISOString(),
    { crds: [], rules: [] },
  );

const objects = [...grafanaEstate(), ...connection('team/a')];
const [first, second] = [objects.slice(0, 4), objects.slice(4)];
const yamlList = items =>
  stringify(JSON.parse(listOf(items)), { version: '1.1' });

describe('parseSnapshot', () => {
  it.each([
    ['a YAML list', [yamlList(objects)]],
    [
      'YAML documents in UTF-16',
      [
        Buffer.from(
          `\ufeff${objects.map(item => stringify(item)).join('---\r\n')}`,
          'utf16le',
        ),
      ],
    ],
    ['two files', [listOf(first), yamlList(second)]],
    [
      'JSON lists appended to one file',
      [`${listOf(first)}\n${listOf(second)}\n`],
    ],
    ['YAML lists appended to one file', [yamlList(first) + yamlList(second)]],
  ])('reads %s as it does a JSON list', (_, texts) => {
    expect(parse(...texts)).toEqual(parse(listOf(objects)));
  });

  it('refuses a kubectl list that is cut off, wherever the cut is', () => {
    const texts = [
      listOf(objects).slice(0, -1),
      yamlList(objects).replace(/\nkind: List[^]*/, ''),
    ];
    fc.assert(
      fc.property(fc.constantFrom(...texts), fc.nat(), (text, at) => {
        expect(() => parse(text.slice(0, at % text.length))).toThrow(
          /^part-0: /,
        );
      }),
      { seed: 4, numRuns: 100 },
    );
  });

  it('keeps nothing of a spec, an annotation, atProvider or a Secret, and redacts messages', () => {
    const key = plantedKey();
    const tree = connection('team/a', {
      child: erroring(`rejected ${key.base64}`),
    }).map(item => ({
      ...item,
      metadata: {
        ...item.metadata,
        annotations: { note: 'private-annotation' },
      },
      spec: { ...item.spec, password: 'private-spec' },
      status: { ...item.status, atProvider: { token: 'private-status' } },
    }));
    const kept = JSON.stringify(
      parse(listOf([...tree, object('v1', 'Secret', 'team/private-name')])),
    );
    expect(kept).not.toContain('private-');
    expect(kept).toContain('rejected [redacted]');
  });

  it('redacts its own format, which may have been edited', () => {
    const key = plantedKey();
    const observation = parse(
      listOf(connection('team/a', { child: erroring('rejected SECRET') })),
    );
    const edited = JSON.stringify(toSnapshot(observation)).replaceAll(
      'SECRET',
      `${key.base64} password=changeme`,
    );
    const kept = JSON.stringify(parse(edited));
    expect(kept).toContain('rejected [redacted] password=[redacted]');
    expect(key.isIn(kept)).toBe(false);
  });

  it('judges its own format as of when it was taken', async () => {
    const young = [
      ...demoEstates()['prod-eu'],
      ...connection('team/new', { age: 1, child: erroring('not yet', 1) }),
    ];
    const direct = await judge(young);
    const written = JSON.stringify(
      toSnapshot({
        ...direct.observation,
        kinds: [
          { group: '', kind: 'Event' },
          ...direct.observation.items.flatMap(item =>
            item.type === 'resource'
              ? [{ group: item.group, kind: item.kind }]
              : [],
          ),
        ],
      }),
    );
    const later = await judge([], {
      minutesLater: 600,
      change: () => parse(written),
    });
    expect(later.cell('GrafanaProvisioningConnection')).toEqual(
      direct.cell('GrafanaProvisioningConnection'),
    );
    expect(later.cell('GrafanaProvisioningConnection').instances).toMatchObject(
      { progressing: 1 },
    );
  });

  it('names the format of a snapshot from a later release', () => {
    expect(() =>
      parse('{"apiVersion":"api-readiness/v9","kind":"Snapshot"}'),
    ).toThrow('its format is api-readiness/v9');
  });
});
