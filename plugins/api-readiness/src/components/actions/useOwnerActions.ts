import { useApi } from '@backstage/frontend-plugin-api';
import type { OwnerActionsStatus } from 'backstage-plugin-api-readiness-common';
import { createContext, useContext } from 'react';
import useSWRImmutable from 'swr/immutable';
import { apiReadinessApiRef } from '../../api';
import { usePolled } from '../../hooks/usePolled';

const NONE: OwnerActionsStatus = { mayActOn: [], pending: [] };

/**
 * How often Git has been read. The overview has many viewers, so it provides this to refetch
 * owners' actions only after Git is read, and not after every change on an estate.
 */
export const GitReads = createContext<number | undefined>(undefined);

/** The APIs that the user may act on, and the open pull requests. Both are empty while loading. */
export function useOwnerActions(): OwnerActionsStatus & { reload(): void } {
  const client = useApi(apiReadinessApiRef);
  const reads = useContext(GitReads);
  const isPolled = reads === undefined;
  const polled = usePolled(['owner-actions', isPolled], async reader =>
    isPolled ? reader.getOwnerActions() : NONE,
  );
  const once = useSWRImmutable(
    isPolled ? null : [apiReadinessApiRef.id, 'owner-actions', reads],
    () => client.getOwnerActions(),
    { keepPreviousData: true },
  );
  return isPolled
    ? { ...(polled.data ?? NONE), reload: polled.reload }
    : { ...(once.data ?? NONE), reload: () => once.mutate() };
}
