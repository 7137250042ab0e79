import type { Files } from 'api-readiness-test-support';
import type { OwnerAction } from 'backstage-plugin-api-readiness-common';
import fc from 'fast-check';
import {
  api,
  connectionIn,
  files,
  planOn,
  REGISTER,
  removedLines,
  saved,
  saving,
  TASK,
  words,
} from '../../__testUtils__/actions';
import { readingOf, redact } from '../../__testUtils__/judge';
import { buildPlatform } from '../../repository/buildPlatform';
import type { RepositoryReading } from '../../repository/types';
import { withFile } from './effects';

const recordKey = `platform:${TASK}`;
const mark = { type: 'mark-unusable', api, reason: 'No' } as const;
const VENDORED = {
  'vendor/widgets.yaml': files[
    Object.keys(files).find(
      path =>
        /preview/.test(path) && /CustomResourceDefinition/.test(files[path]),
    )!
  ]
    .replaceAll('PreviewEnvironment', 'Widget')
    .replaceAll('previewenvironment', 'widget')
    .replaceAll('delivery.example.org', 'cert-manager.io'),
};

async function act(from: Files, ...actions: OwnerAction[]) {
  const next = { ...from };
  for (const action of actions) {
    const { location, edit } = planOn([await readingOf(next)], action);
    next[location.path] = edit(next[location.path]);
  }
  return { files: next, platform: buildPlatform([await readingOf(next)]) };
}

describe('an edit of the register', () => {
  let readings: RepositoryReading[];
  beforeAll(async () => {
    readings = [await readingOf({ ...files, ...VENDORED })];
  });
  const defect = 'key-by-reference';
  const ofDefect = (fields: object) => ({
    defects: expect.arrayContaining([expect.objectContaining(fields)]),
  });

  /** Each action, what the register then says, and the only lines that it may take away. */
  const cases: ((text: string) => [OwnerAction, object, RegExp?])[] = [
    reason => [
      { ...mark, reason },
      {
        apis: expect.arrayContaining([
          expect.objectContaining({ unusable: reason }),
        ]),
      },
    ],
    reason => [
      { ...mark, reason, estates: ['no'], until: '2031-01-02' },
      ofDefect({
        title: reason,
        estates: ['no'],
        until: '2031-01-02',
        effect: 'blocks',
      }),
    ],
    title => [
      {
        type: 'record-defect',
        from: {},
        defect: {
          id: '007',
          apis: [api],
          title,
          signature: title,
          effect: 'degrades',
        },
      },
      ofDefect({
        id: '007',
        title,
        signature: title,
        apis: ['GrafanaProvisioningConnection'],
      }),
    ],
    () => [
      {
        type: 'set-upstream',
        api,
        defect,
        status: 'filed',
        url: 'https://example.org/a?b=[1],2#c',
      },
      ofDefect({
        id: defect,
        upstream: { status: 'filed', url: 'https://example.org/a?b=[1],2#c' },
      }),
      /upstream: \{ status: wont-file/,
    ],
    quote => [
      { type: 'settle-caution', api, recordKey, text: quote, settled: true },
      { cautions: [{ record: 'PLAT-31', quote, settled: true }] },
    ],
    () => [
      { type: 'set-link', api, recordKey, linked: false },
      { links: [{ record: 'PLAT-31', linked: false }] },
    ],
    () => [
      { type: 'set-aside', api: 'widgets.cert-manager.io', setAside: true },
      { setAside: ['Widget.cert-manager.io'] },
    ],
    () => [
      { type: 'set-aside', api: 'widgets.cert-manager.io', setAside: false },
      {
        apis: expect.arrayContaining([
          { kind: 'Widget', group: 'cert-manager.io' },
        ]),
      },
    ],
    () => {
      const pin = readings[0].content!.pins.find(
        ({ name }) => name === 'provider-grafana',
      )!;
      return [
        {
          type: 'set-fixed-in',
          api,
          defect,
          package: pin.name,
          image: pin.image,
        },
        ofDefect({
          fixedIn: {
            package: pin.name,
            since: pin.image.replace(/^.*@|^.*:/, ''),
          },
        }),
        /package: function-grafana|versions:|- sha256/,
      ];
    },
    () => [
      { type: 'lift-unusable', api, defect },
      {
        defects: [
          { id: 'sync-interval-floor' },
          { id: 'webhook-secret-by-reference' },
        ],
      },
      /^(?: {4}| {2}- id: key-by|\s*$)/,
    ],
  ];

  it.each(cases.map((_, index) => index))(
    'of kind %i changes nothing else, however the file was saved',
    async index => {
      await fc.assert(
        fc.asyncProperty(words, saving, async (text, how) => {
          const [action, expected, mayGo = /(?!)/] = cases[index](text);
          const { location, edit } = planOn(readings, action);
          const [before, clean] = [
            saved(files[REGISTER], how),
            edit(files[REGISTER]),
          ];
          const after = edit(before);
          expect(after).toBe(saved(clean, how));
          expect(
            removedLines(files[REGISTER], clean).filter(
              line => !mayGo.test(line),
            ),
          ).toEqual([]);
          const [{ content }] = await withFile(
            readings,
            location,
            after,
            redact,
          );
          const [{ entries }, { entries: old }] = [
            content!.registers[0],
            readings[0].content!.registers[0],
          ];
          expect(entries).toMatchObject({ ...old, ...expected });
          expect(edit(after)).toBe(after);
        }),
        { seed: 14, numRuns: 15 },
      );
    },
  );

  it('makes a register where there is none, and lifts all that it marked', async () => {
    const { [REGISTER]: _, ...without } = files;
    const limited = { ...mark, estates: ['prod'] };
    const marked = await act(without, mark, limited);
    const { settings, registeredDefects } = connectionIn(marked.platform);
    expect([settings.unusable, registeredDefects.length]).toEqual(['No', 1]);
    const { platform } = await act(
      marked.files,
      { type: 'lift-unusable', api },
      { type: 'lift-unusable', api, defect: registeredDefects[0].id },
    );
    expect([
      platform.registerMistakes,
      connectionIn(platform).settings.unusable,
      connectionIn(platform).registeredDefects,
    ]).toEqual([[], undefined, []]);
  });

  it('offers a definition that was set aside by a guess, and confirmed', async () => {
    const widget = {
      type: 'set-aside',
      api: 'widgets.cert-manager.io',
    } as const;
    const { platform } = await act(
      { ...files, ...VENDORED },
      { ...widget, setAside: true },
      { ...widget, setAside: false },
    );
    expect([
      platform.problems,
      platform.apis.some(({ id }) => id === widget.api),
    ]).toEqual([[], true]);
  });

  it('goes to the register that has the entry, and otherwise to the repository that defines the API', async () => {
    const { [REGISTER]: register, ...without } = files;
    const both = [
      await readingOf({ [`team/${REGISTER}`]: register }, 'other'),
      await readingOf(without),
    ];
    expect(planOn(both, mark).location).toMatchObject({
      repository: 'other',
      path: `team/${REGISTER}`,
    });
    expect(planOn(both, { ...mark, estates: ['prod'] }).location).toEqual({
      repository: 'platform',
      path: REGISTER,
    });
  });
});
