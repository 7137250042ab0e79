import {
  resolvePackagePath,
  type DatabaseService,
} from '@backstage/backend-plugin-api';
import { EstateStore } from './EstateStore';
import type { FailureStore } from './FailureStore';
import type { HistoryStore } from './HistoryStore';
import { InboxStore } from './InboxStore';
import type { InstanceStore } from './InstanceStore';
import { FormerEstateStore } from './upkeep/FormerEstateStore';
import { Hiding } from './upkeep/Hiding';
import {
  HidingFailureStore,
  HidingHistoryStore,
  HidingInstanceStore,
  HidingPullRequestStore,
  HidingRepositoryStore,
  HidingRequestStore,
  HidingReviewStore,
} from './upkeep/hidingStores';
import { PurgeStore } from './upkeep/PurgeStore';
import { NoticeStore } from './NoticeStore';
import type { PullRequestStore } from './PullRequestStore';

import { ReplicaStore } from './ReplicaStore';
import type { RepositoryStore } from './RepositoryStore';
import type { RequestStore } from './RequestStore';
import type { ReviewStore } from './ReviewStore';
import { RevisionStore } from './RevisionStore';
import { DatabaseClock } from './DatabaseClock';
import { isPostgres } from './dialect';
import { TotalsStore } from './TotalsStore';
import { WatchStore } from './WatchStore';
import { WriteFaults } from './WriteFaults';
import { LeaseStore } from './LeaseStore';

export const MIGRATIONS = resolvePackagePath(
  'backstage-plugin-api-readiness-backend',
  'migrations',
);

export interface Stores {
  clock: DatabaseClock;
  faults: WriteFaults;
  repositories: RepositoryStore;
  estates: EstateStore;
  leases: LeaseStore;
  instances: InstanceStore;
  totals: TotalsStore;
  failures: FailureStore;
  history: HistoryStore;
  reviews: ReviewStore;
  revisions: RevisionStore;
  notices: NoticeStore;
  watches: WatchStore;
  inboxes: InboxStore;
  replicas: ReplicaStore;
  requests: RequestStore;
  pullRequests: PullRequestStore;
  formerEstates: FormerEstateStore;
  purges: PurgeStore;
  hiding: Hiding;
}

export async function openStores(database: DatabaseService): Promise<Stores> {
  const knex = await database.getClient();
  // SQLite runs on the portal's thread, and in its default mode a commit waits for the disk several times.
  if (!isPostgres(knex))
    for (const setting of ['journal_mode = WAL', 'synchronous = FULL'])
      await knex.raw(`PRAGMA ${setting}`);
  if (!database.migrations?.skip)
    await knex.migrate.latest({ directory: MIGRATIONS });
  const hiding = new Hiding();
  const clock = new DatabaseClock(knex);
  await clock.read();
  return {
    clock,
    faults: new WriteFaults(),
    repositories: new HidingRepositoryStore(knex, hiding),
    estates: new EstateStore(knex),
    leases: new LeaseStore(knex),
    instances: new HidingInstanceStore(knex, hiding),
    totals: new TotalsStore(knex),
    failures: new HidingFailureStore(knex, hiding),
    history: new HidingHistoryStore(knex, hiding),
    reviews: new HidingReviewStore(knex, hiding),
    revisions: new RevisionStore(knex),
    notices: new NoticeStore(knex),
    watches: new WatchStore(knex),
    inboxes: new InboxStore(knex),
    replicas: new ReplicaStore(knex),
    requests: new HidingRequestStore(knex, hiding),
    pullRequests: new HidingPullRequestStore(knex, hiding),
    formerEstates: new FormerEstateStore(knex),
    purges: new PurgeStore(knex),
    hiding,
  };
}
