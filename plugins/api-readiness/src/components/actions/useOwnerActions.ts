import type { OwnerActionsStatus } from 'backstage-plugin-api-readiness-common';
import { usePolled } from '../../hooks/usePolled';

const NONE: OwnerActionsStatus = { mayActOn: [], pending: [] };

/** What the reader may act on, and the open pull requests. Until that is known, nothing is offered. */
export function useOwnerActions(): OwnerActionsStatus & { reload(): void } {
  const { data = NONE, reload } = usePolled(
    ['owner-actions'],
    async client => (await client.getOwnerActions?.()) ?? NONE,
  );
  return { ...data, reload };
}
