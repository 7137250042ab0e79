import type {
  Actor,
  InboxItem,
  Miss,
  PendingAction,
  ReviewItem,
  TrackedRequest,
} from 'backstage-plugin-api-readiness-common/internal';
import type { Platform, PlatformApi } from '../../repository/types';
import type { EstateStatus } from '../../verdicts/types';

/** What an inbox is built from. */
export interface InboxFacts {
  platform: Platform;
  statuses: EstateStatus[];
  /** Unfinished requests, each as this reader may see it. */
  requests: (TrackedRequest & { isReadable: boolean })[];
  /** The open pull requests of owners' actions. */
  actions: PendingAction[];
  /** By the API's id. */
  misses: Map<string, Miss[]>;
  reviews: ReviewItem[];
  /** In Unix milliseconds. */
  now: number;
}

/** One place where a cause shows. Parts with the same type and `cause` make one item. */
export interface Part extends Omit<
  InboxItem,
  'id' | 'title' | 'apis' | 'apisOmitted' | 'estates' | 'isNew'
> {
  /** It never names the estate, so that a cause is one item on all of them. */
  cause: unknown[];
  apis: Pick<PlatformApi, 'id' | 'kind' | 'label'>[];
  estate?: string;
  /** It comes with some next steps, and is not shown. */
  actor?: Actor;
}
