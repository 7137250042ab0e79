import { act, screen } from '@testing-library/react';
import { refusal, renderWith } from '../__testUtils__/render';
import { followChanges, POLL_INTERVAL } from '../live/followChanges';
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

async function open() {
  const getApi = jest.fn().mockResolvedValue({ id: 'old' });
  await renderWith(
    <>
      <Name />
      <Name />
    </>,
    { getApi },
  );
  await pass(100);
  getApi.mockReset().mockResolvedValue({ id: 'new' });
  return getApi;
}

describe('usePolled', () => {
  beforeEach(() => jest.useFakeTimers());
  afterEach(() => {
    jest.useRealTimers();
    jest.restoreAllMocks();
  });

  it('polls once, however many show the answer', async () => {
    const getApi = await open();
    await pass(POLL_INTERVAL - 1000);
    expect(getApi).not.toHaveBeenCalled();
    await pass(2000);
    expect(getApi).toHaveBeenCalledTimes(1);
    expect(screen.getAllByText('new')).toHaveLength(2);
  });

  it('asks for nothing while hidden, and catches up when shown', async () => {
    const getApi = await open();
    setVisibility('hidden');
    await pass(3.5 * POLL_INTERVAL);
    expect(getApi).not.toHaveBeenCalled();
    setVisibility('visible');
    await pass(1000);
    expect(getApi).toHaveBeenCalledTimes(1);
  });

  it('does not retry while hidden', async () => {
    const getApi = await open();
    getApi.mockImplementationOnce(refusal(502));
    await pass(POLL_INTERVAL);
    expect(screen.getAllByText('failed')).toHaveLength(2);
    setVisibility('hidden');
    await pass(3 * POLL_INTERVAL);
    expect(getApi).toHaveBeenCalledTimes(1);
    setVisibility('visible');
    await pass(1000);
    expect(screen.getAllByText('new')).toHaveLength(2);
  });

  it('asks again after a refusal, but only as often as it polls', async () => {
    const getApi = await open();
    getApi.mockImplementation(refusal(403));
    await pass(3 * POLL_INTERVAL + 1000);
    expect(getApi).toHaveBeenCalledTimes(3);
  });

  it('asks again after a request that never ends', async () => {
    const getApi = await open();
    getApi.mockImplementationOnce(() => new Promise(() => {}));
    await pass(3 * POLL_INTERVAL);
    expect(getApi).toHaveBeenCalledTimes(1);
    await pass(3 * POLL_INTERVAL);
    expect(screen.getAllByText('new')).toHaveLength(2);
  });

  it('waits for a slow refresh, repeats it for what changed meanwhile, and stops with the page', async () => {
    const refresh = jest.fn(() => new Promise(done => setTimeout(done, 5000)));
    const unsubscribe = jest.fn();
    const subscribe = jest.fn().mockReturnValue(unsubscribe);
    const stop = followChanges(subscribe, refresh);
    const [onChange] = subscribe.mock.lastCall;
    for (let second = 0; second < 4; second++) {
      onChange();
      await pass(1000);
    }
    expect(refresh).toHaveBeenCalledTimes(1);
    await pass(2000);
    expect(refresh).toHaveBeenCalledTimes(2);
    stop();
    await pass(3 * POLL_INTERVAL);
    expect(refresh).toHaveBeenCalledTimes(2);
    expect(unsubscribe).toHaveBeenCalled();
  });
});
