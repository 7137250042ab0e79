import { useApi } from '@backstage/frontend-plugin-api';
import { useRef } from 'react';
import useSWR, { unstable_serialize, useSWRConfig } from 'swr';
import useSWRSubscription from 'swr/subscription';
import { apiReadinessApiRef, type ApiReadinessApi } from '../api';
import { followChanges, isHidden } from '../live/followChanges';
import { LiveClient } from '../live/LiveClient';

const RETRY_INTERVAL = 5000;

export interface Polled<T> {
  /** The last response. It is kept when a poll fails. */
  data?: T;
  error?: Error;
}

export function statusCodeOf(error: Error | undefined): number | undefined {
  return error && 'statusCode' in error ? Number(error.statusCode) : undefined;
}

const isRefusal = (error: Error | undefined) =>
  [401, 403, 404].includes(statusCodeOf(error) ?? 0);

/**
 * Keeps a response up to date while the page is visible. Equal keys share one request. `load` must use the client
 * that it is given, or its response is only polled.
 */
export function usePolled<T>(
  key: unknown[],
  load: (api: ApiReadinessApi) => Promise<T>,
): Polled<T> & { reload(): void } {
  const api = useApi(apiReadinessApiRef);
  const live = api instanceof LiveClient ? api : undefined;
  const { mutate: refresh } = useSWRConfig();
  const retryTimer = useRef<ReturnType<typeof setTimeout>>();
  const fullKey = [apiReadinessApiRef.id, ...key];
  const id = unstable_serialize(fullKey);
  const read = () => (live ? live.read(id, load) : load(api));
  const { data, error, mutate } = useSWR<T, Error>(fullKey, read, {
    // SWR throttles this, so it would miss changes made during a short absence. `followChanges` does it instead.
    revalidateOnFocus: false,
    // SWR's exponential backoff would leave a page broken long after the backend is back.
    onErrorRetry(failure, _key, _config, retry, options) {
      clearTimeout(retryTimer.current);
      if (isRefusal(failure)) return;
      retryTimer.current = setTimeout(
        () => isHidden() || retry(options),
        RETRY_INTERVAL,
      );
    },
  });
  useSWRSubscription(fullKey, () =>
    followChanges(live && (onChange => live.subscribe(id, onChange)), () =>
      refresh(fullKey),
    ),
  );
  return {
    data: isRefusal(error) ? undefined : data,
    error,
    reload: () => mutate(),
  };
}
