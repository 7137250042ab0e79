import type { Inbox, InboxQuery } from 'backstage-plugin-api-readiness-common';
import { useRef } from 'react';
import { isHidden } from '../../live/followChanges';
import { usePolled, type Polled } from '../../hooks/usePolled';

const MAX_ITEMS = 500;
/** Well within the pause after which the backend ends a visit. */
const LOOK_INTERVAL = 5 * 60_000;

/** Polls the inbox, and tells the backend what the user has been shown. */
export function useInbox(
  scope: InboxQuery['scope'],
): Polled<Inbox> & { reload(): void } {
  const recorded = useRef('');
  return usePolled(['inbox', scope], async client => {
    const inbox = await client.getInbox({ scope, limit: MAX_ITEMS });
    const look = JSON.stringify([
      scope,
      Math.floor(Date.now() / LOOK_INTERVAL),
      inbox.items.map(({ id, title }) => [id, title]),
    ]);
    if (look !== recorded.current && !isHidden()) {
      recorded.current = look;
      // The inbox is still worth showing if this fails, and the next poll tries again.
      client.lookAtInbox({ scope }).catch(() => (recorded.current = ''));
    }
    return inbox;
  });
}
