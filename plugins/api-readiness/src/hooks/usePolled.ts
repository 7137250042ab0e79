import { useApi, useApiHolder } from '@backstage/frontend-plugin-api';
import { signalApiRef } from '@backstage/plugin-signals-react';
import { useRef } from 'react';
import useSWR, { useSWRConfig } from 'swr';
import useSWRSubscription from 'swr/subscription';
import { apiReadinessApiRef, type ApiReadinessApi } from '../api';
import { followChanges, isHidden } from './followChanges';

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
 * Keeps a response up to date while the page is visible, using signals and a slow poll. Equal keys
 * share one request.
 */
export function usePolled<T>(
  key: unknown[],
  load: (api: ApiReadinessApi) => Promise<T>,
): Polled<T> & { reload(): void } {
  const api = useApi(apiReadinessApiRef);
  const signals = useApiHolder().get(signalApiRef);
  const { mutate: refresh } = useSWRConfig();
  const retryTimer = useRef<ReturnType<typeof setTimeout>>();
  const fullKey = [apiReadinessApiRef.id, ...key];
  const { data, error, mutate } = useSWR<T, Error>(fullKey, () => load(api), {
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
    followChanges(signals, () => refresh(fullKey)),
  );
  return {
    data: isRefusal(error) ? undefined : data,
    error,
    reload: () => mutate(),
  };
}
