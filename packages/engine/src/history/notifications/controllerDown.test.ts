import { NOW } from 'api-readiness-test-support';
import { judge } from '../../__testUtils__/judge';
import { composition, kioskXrd, render } from '../../__testUtils__/kiosk';
import { deployment } from '../../__testUtils__/workloads';
import { signalsOf } from './signals';

it('tells an owner once that a controller is down', async () => {
  const kiosks = [kioskXrd(), composition('kiosk')];
  const booths = JSON.parse(
    JSON.stringify(kiosks)
      .replaceAll('Kiosk', 'Booth')
      .replaceAll('kiosk', 'booth'),
  );
  const labels = { app: 'crossplane' };
  const down = deployment('control/core', { labels, downFor: 3 });
  const register = `apis:
  - { kind: Booth, group: fair.example.org, owner: fair }
  - { kind: Kiosk, group: fair.example.org, owner: fair }`;
  const { platform, assessment } = await judge(
    [...render, ...kiosks, ...booths, down],
    { files: { 'api-readiness.yaml': register } },
  );
  const statuses = [{ name: 'prod', source: 'snapshot', assessment }];
  const signals = signalsOf(
    { platform, statuses, reviews: new Map(), proofs: [], now: NOW },
    '/',
  );
  expect(signals.flatMap(({ news }) => news ?? [])).toMatchObject([
    {
      title: 'Requests for Booth and Kiosk are blocked on prod',
      severity: 'high',
    },
  ]);
});
