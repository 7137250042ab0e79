import { useApi } from '@backstage/frontend-plugin-api';
import useSWR from 'swr';
import { apiReadinessApiRef, type ApiReadinessApi } from '../api';

export const POLL_INTERVAL = 5000;

export interface Polled<T> {
  /** The last response. It is kept when a poll fails. */
  data?: T;
  error?: Error;
}

export function statusCodeOf(error: Error | undefined): number | undefined {
  return error && 'statusCode' in error ? Number(error.statusCode) : undefined;
}

/** Polls the backend while the page is visible. Equal keys share one request. */
export function usePolled<T>(
  key: unknown[],
  load: (api: ApiReadinessApi) => Promise<T>,
): Polled<T> & { reload(): void } {
  const api = useApi(apiReadinessApiRef);
  const { data, error, mutate } = useSWR<T, Error>(
    [apiReadinessApiRef.id, ...key],
    () => load(api),
    {
      refreshInterval: POLL_INTERVAL,
      // By default the wait doubles, and a page would stay broken long after the backend is back.
      onErrorRetry: (_error, _key, _config, retry, options) =>
        setTimeout(() => retry(options), POLL_INTERVAL),
    },
  );
  const isRefused = [401, 403, 404].includes(statusCodeOf(error) ?? 0);
  return { data: isRefused ? undefined : data, error, reload: () => mutate() };
}
