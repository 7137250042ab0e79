import { ConflictError } from '@backstage/errors';
import {
  afterLook,
  buildInbox,
  buildQueue,
  ownedApis,
  withChanges,
  type InboxFacts,
  type Owner,
} from 'api-readiness-engine';
import {
  nextStepOf,
  type Inbox,
  type InboxItem,
  type InboxLook,
  type InboxQuery,
  type TrackedRequest,
} from 'backstage-plugin-api-readiness-common/internal';
import type { Settings } from '../../config/settings';
import type { Access } from '../../permissions/Access';
import { readableIncident, type MayRead } from '../../permissions/withhold';
import type { Stores } from '../../state/openStores';
import type { ReadinessReader } from '../../state/ReadinessReader';
import { RevisionCache } from '../../state/RevisionCache';
import { pendingOf } from '../ownerActions/pullRequests';
import { mapPage, pageOf } from '../paging';
import type { ReportService } from '../report/ReportService';
import { TIME_SLOT } from '../rest/AnswerCache';
import { mayReadRequest, TrackingService } from '../tracking/TrackingService';

const MAX_APIS = 10;

/** The same for every reader. */
type Facts = Omit<InboxFacts, 'requests' | 'now'> & {
  requests: TrackedRequest[];
};

/** Whose inbox to build. Without `owner`, it covers every API. */
interface Reader {
  user?: string;
  owner?: Owner;
  mayRead: MayRead;
}

const readerOf = (access: Access, scope: InboxQuery['scope']): Reader => ({
  user: access.user,
  owner: scope === 'all' ? undefined : access.owner,
  mayRead: access.mayRead,
});

const viewerOf = (user: string, owner: Owner | undefined) => ({
  user_ref: user,
  scope: owner ? 'mine' : 'all',
});

function present(
  item: InboxItem,
  { platform }: InboxFacts,
  mayRead: MayRead,
): InboxItem {
  const incident =
    item.incident && readableIncident(item.incident, platform, mayRead);
  return {
    ...item,
    apis: item.apis.slice(0, MAX_APIS),
    apisOmitted: Math.max(0, item.apis.length - MAX_APIS) || undefined,
    ...(incident && {
      ...nextStepOf(incident),
      incident: { ...incident, details: undefined, detailsOmitted: undefined },
    }),
  };
}

/** An owner's inbox, and what they last saw of it. */
export class InboxService {
  readonly #facts = new RevisionCache<Facts>();
  readonly #misses = new RevisionCache<Facts['misses']>();

  constructor(
    private readonly reader: ReadinessReader,
    private readonly stores: Stores,
    private readonly settings: Settings,
    private readonly report: Pick<ReportService, 'misses'>,
  ) {}

  async get({ scope, ...page }: InboxQuery, access: Access): Promise<Inbox> {
    const { user, mayRead } = access;
    const { facts, apis, items, looks } = await this.#build(
      readerOf(access, scope),
    );
    const { items: marked, changes } = withChanges(items, looks, facts);
    return {
      ...mapPage(
        pageOf(marked, ({ id }) => id, page),
        item => present(item, facts, mayRead),
      ),
      checked: { apis, estates: facts.statuses.length },
      changes,
      weekly:
        user && this.settings.notifications.enabled
          ? await this.stores.inboxes.isWeekly(user)
          : undefined,
    };
  }

  /** For a notification. The user's permissions cannot be checked there, so it has no details. */
  async summaryFor(
    user: string,
    owner: Owner,
  ): Promise<Pick<Inbox, 'items' | 'changes'>> {
    const reader = { user, owner, mayRead: () => false };
    const { items, looks, facts } = await this.#build(reader);
    return withChanges(items, looks, facts);
  }

  async look({ scope, clear }: InboxLook, access: Access): Promise<void> {
    const user = access.requireUser();
    const reader = readerOf(access, scope);
    const { items, looks, facts } = await this.#build(reader);
    const { inboxes } = this.stores;
    await inboxes.saveLooks(
      viewerOf(user, reader.owner),
      afterLook(looks, items, facts, clear),
    );
    if (access.owner) await inboxes.noteOwner(user, access.owner);
  }

  async setWeekly(weekly: boolean, access: Access): Promise<void> {
    const { inboxes, clock } = this.stores;
    const [user, { owner }] = [access.requireUser(), access];
    if (!weekly || !owner) return inboxes.unsubscribe(user);
    if (!this.settings.notifications.enabled)
      throw new ConflictError('Notifications are turned off in this portal');
    // The notification counts changes from a look, and is kept for as long as one is.
    await this.look({}, access);
    return inboxes.subscribe(user, owner, clock.now());
  }

  async #build({ user, owner, mayRead }: Reader) {
    const now = this.stores.clock.now();
    const slot = Math.floor(now / TIME_SLOT);
    const shared = await this.#facts.get(
      '',
      `${await this.reader.revision()} ${slot}`,
      () => this.#load(slot),
    );
    const requests = shared.requests.map(request => ({
      ...request,
      isReadable: mayReadRequest(request, shared.platform, mayRead),
    }));
    const facts: InboxFacts = { ...shared, requests, now };
    return {
      facts,
      apis: ownedApis(facts, owner).length,
      items: buildInbox(facts, owner),
      looks: user
        ? await this.stores.inboxes.looksOf(viewerOf(user, owner))
        : undefined,
    };
  }

  async #load(slot: number): Promise<Facts> {
    const { reader, stores, settings } = this;
    const context = await reader.reviewContext();
    const { platform, statuses } = context;
    const actions = await stores.pullRequests.openActions();
    return {
      platform,
      statuses,
      reviews: buildQueue(context),
      requests: await new TrackingService(
        reader,
        stores,
        settings,
      ).unfinished(),
      actions: actions.flatMap(record => pendingOf(record, platform)),
      // A month's figures cost more, and move slowly, so a change on an estate does not reload them.
      misses: await this.#misses.get(
        '',
        JSON.stringify([
          slot,
          platform.apis.map(api => api.settings.objectives),
        ]),
        () => this.report.misses(),
      ),
    };
  }
}
