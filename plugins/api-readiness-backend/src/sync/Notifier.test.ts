import {
  connection,
  grafanaEstate,
  NOW,
  REFUSAL,
  stopClock,
} from 'api-readiness-test-support';
import { failing, healthy, KIND, Lab, skip } from '../__testUtils__/Lab';

jest.setTimeout(180_000);

const OWNER = 'group:default/observability';

let lab: Lab;
beforeEach(() => {
  stopClock(NOW);
  lab = new Lab();
});
afterEach(async () => {
  await lab.stop();
  jest.useRealTimers();
});

describe('the notifier', () => {
  it('claims a recovery only on a healthy instance', async () => {
    const degraded = [...grafanaEstate(), ...healthy, ...failing('quota')];
    await lab.start(degraded);
    lab.told();
    await lab.become(grafanaEstate());
    expect(lab.told()).toEqual([`${OWNER}: ${KIND} is unproven on lab`]);

    skip(24 * 60);
    await lab.become(degraded);
    await lab.become([
      ...grafanaEstate(),
      ...healthy,
      ...connection('team/bad'),
    ]);
    expect(lab.told().filter(title => title.includes(KIND))).toEqual([
      `${OWNER}: ${KIND} is degraded on lab`,
      `${OWNER}: ${KIND} has recovered on lab`,
    ]);
  });

  it('tells a new owner what they inherit, once', async () => {
    await lab.start([...grafanaEstate('old'), ...failing(REFUSAL)]);
    expect(
      lab.sent.find(({ title }) => title.includes('retrying')).description,
    ).toContain('The portal keeps its error');
    lab.told();
    await lab.register(OWNER, 'group:default/heirs');
    await lab.restart();
    expect(lab.told()).toEqual(
      [
        `${KIND} is blocked on lab`,
        `${KIND} is retrying a refused call on lab`,
        '5 reviews are due',
      ].map(title => `group:default/heirs: Now yours: ${title}`),
    );
  });

  it('tells nobody again after an upgrade, and a later owner all the same', async () => {
    await lab.start(grafanaEstate('old'));
    lab.told();
    for (const { key, body } of await lab.knex('notices')) {
      const { owners, ...released } = JSON.parse(body);
      await lab
        .knex('notices')
        .where({ key })
        .update({ body: JSON.stringify(released) });
    }
    await lab.restart();
    expect(lab.told()).toEqual([]);
    await lab.register(OWNER, 'group:default/heirs');
    expect(lab.told()).toContain(
      `group:default/heirs: Now yours: ${KIND} is blocked on lab`,
    );
  });
});
