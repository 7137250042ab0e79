import {
  connection,
  CONNECTION_API,
  demoFiles,
  grafanaEstate,
  NOW,
} from 'api-readiness-test-support';
import { planOn } from '../../__testUtils__/actions';
import {
  demoWith,
  judge,
  platformOf,
  readingOf,
} from '../../__testUtils__/judge';
import { affectedApis, verdictEffects } from './effects';

const REGISTER = 'api-readiness.yaml';

describe("an action's effect on verdicts", () => {
  it('is that of the pin, and is not claimed where the portal knows otherwise', async () => {
    const files = demoWith(
      REGISTER,
      /- sha256:\w+\n\s+- sha256:\w+/,
      `- sha256:${'0'.repeat(64)}`,
    );
    const objects = [...grafanaEstate('pinned'), ...connection('team/c')];
    const {
      platform: before,
      observation,
      assessment,
    } = await judge(objects, { files });
    const pin = before.pins.find(({ name }) => name === 'function-grafana')!;
    const { edit } = planOn([await readingOf(files)], {
      type: 'set-fixed-in',
      api: CONNECTION_API,
      defect: 'key-by-reference',
      package: pin.name,
      image: pin.image,
    });
    const after = await platformOf({
      ...files,
      [REGISTER]: edit(files[REGISTER]),
    });
    const effectsOn = (stored: typeof assessment) =>
      verdictEffects(
        { before, after, now: NOW },
        { name: 'prod', source: 'live', assessment: stored },
        observation,
      );
    expect(effectsOn(assessment)).toMatchObject({
      verdicts: [{ from: 'blocked', to: 'usable' }],
      notChecked: [],
    });
    expect(effectsOn((await judge(objects)).assessment)).toMatchObject({
      verdicts: [],
      notChecked: [{ estate: 'prod' }],
    });
  });

  it.each([
    {
      what: 'a definition that is brought back',
      files: demoWith(
        REGISTER,
        'defects:',
        'setAside: [MessageQueue]\ndefects:',
      ),
      objects: grafanaEstate(),
      verdicts: [
        { kind: 'MessageQueue', from: undefined, to: 'not-installed' },
      ],
    },
    {
      what: 'the package of an API whose mark is lifted',
      files: demoWith(
        REGISTER,
        '- kind: GrafanaStack',
        '- kind: GrafanaStack\n    unusable: Moving',
      ),
      objects: grafanaEstate().filter(
        ({ kind }) => !kind.startsWith('Provider'),
      ),
      verdicts: [],
    },
  ])(
    'does not take $what to be installed',
    async ({ files, objects, verdicts }) => {
      const { platform: before, assessment } = await judge(objects, { files });
      const { platform: after, observation } = await judge(objects);
      expect(
        verdictEffects(
          { before, after, now: NOW },
          { name: 'prod', source: 'live', assessment },
          observation,
        ),
      ).toMatchObject({ verdicts, notChecked: [] });
    },
  );

  it('needs no estate for a change that decides none', async () => {
    const before = await platformOf(demoFiles());
    const after = await platformOf(demoWith(REGISTER, 'wont-file', 'filed'));
    expect(affectedApis({ before, after })).toEqual([]);
  });
});
