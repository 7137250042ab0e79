import { grafanaEstate } from 'api-readiness-test-support';
import { judge } from '../__testUtils__/judge';
import { defectsWithRollout } from './fixRollout';

it('says which readable estates run a fix, and which have it pinned', async () => {
  const old = await judge(grafanaEstate('old'));
  const { platform, assessment } = await judge(grafanaEstate());
  const error = { message: 'Gone.', next: 'Look.' };
  expect(
    defectsWithRollout(
      platform.apis.find(api => api.kind === 'GrafanaProvisioningConnection')!,
      [
        { name: 'old', source: 'live', assessment: old.assessment },
        { name: 'new', source: 'live', assessment },
        { name: 'down', source: 'live', assessment, error },
      ],
    ),
  ).toMatchObject([{ fixedOn: ['new'], fixPinnedOn: ['old', 'new'] }]);
});
