import { setTimeout as sleep } from 'node:timers/promises';
import { createServiceFactory } from '@backstage/backend-plugin-api';
import { signalsServiceRef } from '@backstage/plugin-signals-node';
import { eventually } from 'api-readiness-test-support';
import { DEMO, startPlugin } from '../__testUtils__/backend';

jest.setTimeout(120_000);

describe('signals', () => {
  const publish = jest.fn();
  let plugin;
  /** Long enough for two checks. */
  const settle = () => sleep(600);
  async function signalsOf(act: () => Promise<unknown>) {
    await settle();
    publish.mockClear();
    await act();
    return publish.mock.calls;
  }
  const expectSignal = async (act: () => Promise<unknown>) => {
    const calls = await signalsOf(act);
    await eventually(() =>
      expect(calls[0]).toEqual([
        {
          recipients: { type: 'broadcast' },
          channel: 'api-readiness:changes',
          message: {},
        },
      ]),
    );
  };

  beforeAll(async () => {
    // As when the event bus is down. Every case must work all the same.
    publish.mockRejectedValue(new Error('503'));
    plugin = await startPlugin(DEMO, {
      features: [
        createServiceFactory({
          service: signalsServiceRef,
          deps: {},
          factory: () => ({ publish }),
        }),
      ],
    });
  });
  afterAll(() => plugin.backend.stop());
  afterEach(() => jest.restoreAllMocks());

  it('tell of the first read, and not of one that finds nothing new', async () => {
    await expectSignal(plugin.sync);
    await plugin.sync();
    expect(await signalsOf(() => plugin.sync().then(settle))).toEqual([]);
  });

  it('tell of a review and of a pin', async () => {
    const [{ id, contentHash }] = (await plugin.get('/reviews?scope=all'))
      .items;
    await expectSignal(() =>
      plugin
        .call('post', '/reviews')
        .send({ subject: id, contentHash, outcome: 'endorsed' }),
    );
    const [failure] = (await plugin.get('/evidence')).items;
    await expectSignal(() =>
      plugin.call('post', `/evidence/${failure.id}/pin`).send({ pinned: true }),
    );
  });

  it('tell of an estate that nobody writes any more', async () => {
    const now = Date.now.bind(Date);
    await expectSignal(async () =>
      jest.spyOn(Date, 'now').mockImplementation(() => now() + 3 * 60_000),
    );
  });
});
