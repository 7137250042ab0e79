import {
  connection,
  grafanaEstate,
  NOW,
  REFUSAL,
  stopClock,
} from 'api-readiness-test-support';
import { failing, healthy, KIND, Lab, skip } from '../__testUtils__/Lab';
import { NoticeStore } from '../state/NoticeStore';
import { openStores } from '../state/openStores';
import { NoticeSender } from './NoticeSender';

jest.setTimeout(180_000);

const OWNER = 'group:default/observability';

let lab: Lab;
beforeEach(() => {
  stopClock(NOW);
  lab = new Lab();
});
afterEach(async () => {
  jest.restoreAllMocks();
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

  it('rests while nothing changes', async () => {
    await lab.start(grafanaEstate('old'));
    const run = () => lab.plugin.run('api-readiness-notifications');
    await run();
    const recall = jest.spyOn(NoticeStore.prototype, 'recall');
    await run();
    expect(recall).not.toHaveBeenCalled();
    await lab.become(grafanaEstate());
    expect(recall).toHaveBeenCalled();
  });

  it('sends again, under the same scope, what a killed backend was sending', async () => {
    await lab.start([...grafanaEstate(), ...healthy]);
    lab.told();
    const send = jest
      .spyOn(NoticeSender.prototype, 'send')
      .mockRejectedValueOnce(new Error('Killed'));
    await expect(lab.become(grafanaEstate('old'))).rejects.toThrow('Killed');
    await lab.restart();
    expect(lab.told()).toEqual([]);
    await lab.restart(3);
    await lab.next();
    expect(lab.told().filter(title => title.includes(KIND))).toEqual([
      `${OWNER}: ${KIND} is blocked on lab`,
    ]);
    expect(send.mock.calls[1]).toEqual(send.mock.calls[0]);
  });

  it('forgets what is gone after the retention, but not what cannot be read', async () => {
    await lab.start(grafanaEstate('old'));
    const { notices } = await openStores({ getClient: async () => lab.knex });
    const keys = () => lab.knex('notices').orderBy('key').pluck('key');
    const kept = await keys();
    await notices.swap('verdict gone lab', undefined, {
      state: 'blocked',
      sentAt: [],
    });
    await lab.become([]);
    skip(91 * 24 * 60);
    await lab.next();
    await lab.knex('trusted_time').delete();
    await lab.next();
    expect(await keys()).toEqual(kept);
    lab.told();
    await lab.become(grafanaEstate('old'));
    expect(lab.told()).toEqual([]);
  });

  it('sends no NUL and no half of a surrogate pair', async () => {
    await lab.start(grafanaEstate());
    await lab.register(
      'title: Grafana Cloud refuses a private key passed by reference',
      'title: "a\\0b\\ud83d"',
    );
    await lab.become(grafanaEstate('old'));
    expect(
      lab.sent.find(({ title }) => title.includes('blocked')).description,
    ).toContain('a\ufffdb\ufffd');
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
