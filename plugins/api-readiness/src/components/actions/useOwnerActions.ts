import { useApi } from '@backstage/frontend-plugin-api';
import type { OwnerActionsStatus } from 'backstage-plugin-api-readiness-common';
import { createContext, useContext } from 'react';
import useSWRImmutable from 'swr/immutable';
import { apiReadinessApiRef } from '../../api';
import { usePolled } from '../../hooks/usePolled';

const NONE: OwnerActionsStatus = { mayActOn: [], pending: [] };

/**
 * When each repository was last read. A page that many people watch gives it, so that owners' actions
 * are asked for again after a read of Git, and not after every change on an estate.
 */
export const GitReadAt = createContext<string | undefined>(undefined);

/** What the reader may act on, and the open pull requests. Until that is known, nothing is offered. */
export function useOwnerActions(): OwnerActionsStatus & { reload(): void } {
  const client = useApi(apiReadinessApiRef);
  const readAt = useContext(GitReadAt);
  const isPolled = readAt === undefined;
  const load = () => client.getOwnerActions();
  const polled = usePolled(['owner-actions', isPolled], async () =>
    isPolled ? load() : NONE,
  );
  const once = useSWRImmutable(
    isPolled ? null : [apiReadinessApiRef.id, 'owner-actions', readAt],
    load,
    { keepPreviousData: true },
  );
  return isPolled
    ? { ...(polled.data ?? NONE), reload: polled.reload }
    : { ...(once.data ?? NONE), reload: () => once.mutate() };
}
