import { signalApiRef } from '@backstage/plugin-signals-react';
import { act, screen } from '@testing-library/react';
import { refusal, renderWith } from '../__testUtils__/render';
import { followChanges, POLL_INTERVAL } from './followChanges';
import { usePolled } from './usePolled';

function Name() {
  const { data, error } = usePolled(['api'], client => client.getApi('a'));
  return <p>{error ? 'failed' : data?.id}</p>;
}

const pass = (time: number) => act(() => jest.advanceTimersByTimeAsync(time));

function setVisibility(state: DocumentVisibilityState) {
  jest.spyOn(document, 'visibilityState', 'get').mockReturnValue(state);
  document.dispatchEvent(new Event('visibilitychange'));
}

async function open({ hasSignals = true } = {}) {
  const listeners = new Set<(message?: object) => void>();
  const signals = {
    subscribe(_channel, listener) {
      listeners.add(listener);
      return { unsubscribe: () => listeners.delete(listener) };
    },
  };
  const getApi = jest.fn().mockResolvedValue({ id: 'old' });
  const { unmount } = await renderWith(
    <>
      <Name />
      <Name />
    </>,
    { getApi },
    { apis: hasSignals ? [[signalApiRef, signals]] : [] },
  );
  await pass(100);
  getApi.mockReset().mockResolvedValue({ id: 'new' });
  const signal = () => listeners.forEach(listener => listener());
  async function signalFor(time: number) {
    for (let passed = 0; passed < time; passed += 250) {
      signal();
      await pass(250);
    }
  }
  return { getApi, listeners, signal, signalFor, unmount };
}

describe('usePolled', () => {
  beforeEach(() => jest.useFakeTimers());
  afterEach(() => {
    jest.useRealTimers();
    jest.restoreAllMocks();
  });

  it('asks once for a burst of signals, however many show the answer', async () => {
    const { getApi, signalFor } = await open();
    await signalFor(750);
    await pass(5000);
    expect(getApi).toHaveBeenCalledTimes(1);
    expect(screen.getAllByText('new')).toHaveLength(2);
  });

  it('keeps up with signals that never stop', async () => {
    const { getApi, signalFor } = await open();
    await signalFor(10_000);
    expect(getApi.mock.calls.length).toBeGreaterThanOrEqual(7);
    expect(getApi.mock.calls.length).toBeLessThanOrEqual(10);
  });

  it('shows a crowd the first change at once, and the rest at its pace', async () => {
    const { getApi, listeners } = await open();
    for (let second = 0; second < 4; second++) {
      listeners.forEach(listener => listener({ pace: 10_000 }));
      await pass(1000);
      expect(getApi).toHaveBeenCalledTimes(1);
    }
    await pass(13_000);
    expect(getApi).toHaveBeenCalledTimes(2);
  });

  it('waits for a slow answer, and then asks for what changed meanwhile', async () => {
    const { getApi, signalFor } = await open();
    getApi.mockImplementationOnce(
      () => new Promise(done => setTimeout(done, 5000, { id: 'slow' })),
    );
    await signalFor(4000);
    expect(getApi).toHaveBeenCalledTimes(1);
    await pass(4000);
    expect(getApi).toHaveBeenCalledTimes(2);
    expect(screen.getAllByText('new')).toHaveLength(2);
  });

  it.each([true, false])(
    'asks for nothing while hidden, and catches up when shown (signals: %s)',
    async hasSignals => {
      const { getApi, signal } = await open({ hasSignals });
      setVisibility('hidden');
      signal();
      await pass(3.5 * POLL_INTERVAL);
      expect(getApi).not.toHaveBeenCalled();
      setVisibility('visible');
      await pass(1000);
      expect(getApi).toHaveBeenCalledTimes(1);
    },
  );

  it('does not retry while hidden', async () => {
    const { getApi, signal } = await open();
    getApi.mockImplementationOnce(refusal(502));
    signal();
    await pass(1000);
    expect(screen.getAllByText('failed')).toHaveLength(2);
    setVisibility('hidden');
    await pass(3 * POLL_INTERVAL);
    expect(getApi).toHaveBeenCalledTimes(1);
    setVisibility('visible');
    await pass(1000);
    expect(screen.getAllByText('new')).toHaveLength(2);
  });

  it.each([true, false])(
    'polls slowly when no signal comes (signals: %s)',
    async hasSignals => {
      const { getApi } = await open({ hasSignals });
      await pass(POLL_INTERVAL - 1000);
      expect(getApi).not.toHaveBeenCalled();
      await pass(2000);
      expect(screen.getAllByText('new')).toHaveLength(2);
    },
  );

  it('counts the time to a poll from the last refresh', async () => {
    const { getApi, signal } = await open();
    await pass(POLL_INTERVAL - 5000);
    signal();
    await pass(POLL_INTERVAL);
    expect(getApi).toHaveBeenCalledTimes(1);
    await pass(1000);
    expect(getApi).toHaveBeenCalledTimes(2);
  });

  it('shows a crowd a change at once, just after a poll too', async () => {
    const { getApi, listeners } = await open();
    await pass(POLL_INTERVAL);
    expect(getApi).toHaveBeenCalledTimes(1);
    listeners.forEach(listener => listener({ pace: 10_000 }));
    await pass(1000);
    expect(getApi).toHaveBeenCalledTimes(2);
  });

  it('is never paced to slower than the poll', async () => {
    const { getApi, listeners } = await open();
    for (let second = 0; second < POLL_INTERVAL / 1000 + 2; second++) {
      listeners.forEach(listener => listener({ pace: 75_000 }));
      await pass(1000);
    }
    expect(getApi).toHaveBeenCalledTimes(2);
  });

  it('asks again after a refusal, but only as often as it polls', async () => {
    const { getApi } = await open();
    getApi.mockImplementation(refusal(403));
    await pass(3 * POLL_INTERVAL + 1000);
    expect(getApi).toHaveBeenCalledTimes(3);
  });

  it('asks again after a request that never ends', async () => {
    const { getApi, signal } = await open();
    getApi.mockImplementationOnce(() => new Promise(() => {}));
    signal();
    await pass(2 * POLL_INTERVAL);
    expect(getApi).toHaveBeenCalledTimes(1);
    await pass(3 * POLL_INTERVAL);
    expect(screen.getAllByText('new')).toHaveLength(2);
  });

  it('does not ask for a page that closed during a refresh', async () => {
    const refresh = jest.fn(() => new Promise(done => setTimeout(done, 5000)));
    const stop = followChanges(undefined, refresh);
    await pass(POLL_INTERVAL + 1000);
    stop();
    await pass(3 * POLL_INTERVAL);
    expect(refresh).toHaveBeenCalledTimes(1);
  });

  it('stops listening with the page', async () => {
    const { listeners, unmount } = await open();
    expect(listeners.size).toBe(1);
    unmount();
    expect(listeners.size).toBe(0);
  });
});
