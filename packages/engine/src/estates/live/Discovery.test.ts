import { Discovery } from './Discovery';

describe('Discovery', () => {
  beforeEach(() => jest.useFakeTimers());
  afterEach(() => jest.useRealTimers());

  it('keeps what it knew when a refresh fails, but not once the group has changed', async () => {
    const get = jest
      .fn()
      .mockResolvedValueOnce({ resources: [{ name: 'pods', kind: 'Pod' }] })
      .mockRejectedValue(new Error('reset'));
    const discovery = new Discovery({ get });
    const find = () =>
      discovery.find({ group: '', kind: 'Pod' }, new AbortController().signal);
    await find();
    jest.advanceTimersByTime(31 * 60_000);
    await expect(find()).resolves.toMatchObject({ path: '/api/v1/pods' });
    expect(get).toHaveBeenCalledTimes(2);
    discovery.noteChange('');
    await expect(find()).rejects.toThrow('reset');
  });
});
