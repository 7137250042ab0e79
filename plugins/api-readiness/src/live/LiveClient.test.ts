/** @jest-environment node */
import { gzipSync } from 'node:zlib';
import { LiveClient } from './LiveClient';

const pass = (time: number) => jest.advanceTimersByTimeAsync(time);

async function open() {
  const sockets: Socket[] = [];
  class Socket {
    static OPEN = 1;
    readyState = 1;
    send = jest.fn();
    close = jest.fn();
    onopen;
    onmessage;
    onclose;
    constructor(...args: string[]) {
      expect(args).toEqual(['wss://portal/live', 'token']);
      sockets.push(this);
      setTimeout(() => this.onopen());
    }
    push(path: string, answer?: object) {
      const body = answer ? gzipSync(JSON.stringify(answer)) : [];
      const bytes = Uint8Array.from([...Buffer.from(`${path}\n`), ...body]);
      this.onmessage({ data: bytes.buffer });
    }
  }
  const document = new EventTarget();
  Object.assign(globalThis, { WebSocket: Socket, document });
  const client = new LiveClient({
    discoveryApi: { getBaseUrl: async () => 'https://portal' },
    identityApi: { getCredentials: async () => ({ token: 'token' }) },
    fetchApi: { fetch: async () => Response.json({ id: 'fetched' }) },
  });
  const read = async (id: string) =>
    (await client.read(id, reader => reader.getApi(id))).id;
  const changed: string[] = [];
  const [stopA] = ['a', 'b'].map(id =>
    client.subscribe(id, () => changed.push(id)),
  );
  await Promise.all([read('a'), read('b')]);
  await pass(200);
  sockets[0].push('/apis/a', { id: 'pushed' });
  return { client, document, sockets, read, changed, stopA };
}

describe('LiveClient', () => {
  beforeEach(() =>
    jest.useFakeTimers({ doNotFake: ['nextTick', 'queueMicrotask'] }),
  );
  afterEach(() => jest.useRealTimers());

  it('follows what the page shows, and tells only the part that changed', async () => {
    const { sockets, read, changed, stopA } = await open();
    expect([changed, await read('a')]).toEqual([['a'], 'pushed']);
    stopA();
    await pass(200);
    expect(sockets[0].send.mock.calls).toEqual([
      ['["/apis/a","/apis/b"]'],
      ['["/apis/b"]'],
    ]);
    sockets[0].push('/apis/a', { id: 'late' });
    expect(await read('a')).toBe('fetched');
  });

  it.each([
    ['the route fails', ({ sockets }) => sockets[0].push('/apis/a')],
    ['the user writes', ({ client }) => client.refresh()],
    ['the socket closes', ({ sockets }) => sockets[0].onclose()],
    ['the socket falls silent', () => pass(25_000)],
    [
      'the tab was hidden',
      ({ document }) =>
        Object.assign(document, { visibilityState: 'hidden' }).dispatchEvent(
          new Event('visibilitychange'),
        ),
    ],
  ])('asks over HTTP after %s', async (_, happen) => {
    const page = await open();
    await happen(page);
    expect(await page.read('a')).toBe('fetched');
  });

  it('connects again, ever more rarely while that fails', async () => {
    const { sockets } = await open();
    sockets[0].onclose();
    await pass(3100);
    expect(sockets[1].send).toHaveBeenCalledWith('["/apis/a","/apis/b"]');
    await pass(30 * 60_000);
    expect(sockets.length).toBeLessThan(30);
  });
});
