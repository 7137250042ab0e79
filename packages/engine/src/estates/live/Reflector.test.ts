import { KubeClient } from './KubeClient';
import { Reflector } from './Reflector';

// Giving way waits for the real event loop, which the fake clock does not turn.
jest.mock('../../util/runtime/timeSlices', () => ({
  yieldToEventLoop: async () => {},
}));

const item = (name, resourceVersion = '1') => ({
  metadata: { name, resourceVersion },
});
const list = (names, metadata = { resourceVersion: '10' }) => ({
  lines: [{ items: names.map(name => item(name)), metadata }],
});
const refusal = (status, retryAfter) => ({
  status,
  retryAfter,
  lines: [{ message: 'no' }],
});
const events = (...lines) => ({ lines });

const ALL = { apiGroups: ['*'], resources: ['*'], verbs: ['*'] };
const reviewRules = async () => ({
  status: 201,
  body: [Buffer.from(JSON.stringify({ status: { resourceRules: [ALL] } }))],
});

/** Answers requests from a script, and then holds the next one open, as an idle watch is. */
function reflect(script) {
  const requests = [];
  const transport = {
    async get(url, { signal }) {
      requests.push(Object.fromEntries(new URLSearchParams(url.split('?')[1])));
      const step = script.shift();
      if (!step)
        await new Promise((_, reject) =>
          signal.addEventListener('abort', () => reject(signal.reason)),
        );
      if (step instanceof Error) throw step;
      const text =
        step.text ??
        step.lines.map(line => `${JSON.stringify(line)}\n`).join('');
      // In small pieces, so that lines and characters are split between chunks.
      const bytes = Buffer.from(text);
      const body = (async function* pieces() {
        for (let start = 0; start < bytes.length; start += 7)
          yield bytes.subarray(start, start + 7);
      })();
      return { status: step.status ?? 200, retryAfter: step.retryAfter, body };
    },
  };
  const reflector = new Reflector({
    client: new KubeClient({ ...transport, reviewRules }),
    collection: { path: '/things', metadataOnly: false },
    project: object => [object.metadata.name],
    watch: true,
    maxLag: 30_000,
    onChange() {},
    onFault() {},
  });
  return { reflector, requests };
}

describe('Reflector', () => {
  beforeEach(() => jest.useFakeTimers());
  afterEach(() => jest.useRealTimers());
  const pass = seconds => jest.advanceTimersByTimeAsync(seconds * 1000);

  it('lists in pages, applies events, and watches on from the last version', async () => {
    const { reflector, requests } = reflect([
      list(['a'], { continue: 'next' }),
      list(['b']),
      events(
        { type: 'ADDED', object: item('ç', '11') },
        { type: 'DELETED', object: item('a', '12') },
        { type: 'BOOKMARK', object: item(undefined, '13') },
      ),
    ]);
    await pass(5);
    expect(reflector.items).toEqual(['b', 'ç']);
    expect(requests).toMatchObject([
      { limit: '500' },
      { continue: 'next' },
      { watch: '1', resourceVersion: '10' },
      { resourceVersion: '13' },
    ]);
  });

  it.each([
    [
      '410 in a watch',
      [list(['old']), events({ type: 'ERROR', object: { code: 410 } })],
    ],
    ['410 between pages', [list(['old'], { continue: 'next' }), refusal(410)]],
    [
      'a list that is cut off',
      [{ text: '{"items":[{"metadata":{"name":"old"' }],
    ],
  ])('lists afresh after %s', async (_, script) => {
    const { reflector } = reflect([...script, list(['new'])]);
    await pass(5);
    expect([reflector.items, reflector.error]).toEqual([['new'], undefined]);
  });

  it('waits as long as a 429 asks', async () => {
    const { reflector, requests } = reflect([refusal(429, '20'), list(['a'])]);
    await pass(19);
    expect([requests.length, reflector.isSettled]).toEqual([1, false]);
    await pass(2);
    expect(reflector.items).toEqual(['a']);
  });

  it('reports a 403 on the watch, though the list worked, until a watch holds', async () => {
    const { reflector } = reflect([list(['a']), refusal(403)]);
    await pass(0.1);
    expect(reflector.error).toMatchObject({ status: 403 });
    await pass(5);
    expect(reflector.error).toBeUndefined();
  });

  it('rides out two resets quietly, and reports a third', async () => {
    const resets = count =>
      reflect([list(['a']), ...Array(count).fill(new Error('reset'))])
        .reflector;
    const [two, many] = [resets(2), resets(20)];
    await pass(2);
    expect([two.error, many.error]).toEqual([undefined, new Error('reset')]);
  });

  it('lists afresh after a watch that hangs silently, and stops when told', async () => {
    const { reflector } = reflect([list(['old']), undefined, list(['new'])]);
    await pass(625);
    expect(reflector.items).toEqual(['new']);
    reflector.stop();
    await expect(reflector.done).resolves.toBeUndefined();
  });
});
