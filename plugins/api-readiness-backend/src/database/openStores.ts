import {
  resolvePackagePath,
  type DatabaseService,
} from '@backstage/backend-plugin-api';
import { EstateStore } from './EstateStore';
import { FailureStore } from './FailureStore';
import { HistoryStore } from './HistoryStore';
import { InstanceStore } from './InstanceStore';
import { FormerEstateStore } from './keeping/FormerEstateStore';
import { PurgeStore } from './keeping/PurgeStore';
import { NoticeStore } from './NoticeStore';
import { PullRequestStore } from './PullRequestStore';
import { ReplicaStore } from './ReplicaStore';
import { RepositoryStore } from './RepositoryStore';
import { RequestStore } from './RequestStore';
import { ReviewStore } from './ReviewStore';
import { RevisionStore } from './RevisionStore';

export const MIGRATIONS = resolvePackagePath(
  'backstage-plugin-api-readiness-backend',
  'migrations',
);

export interface Stores {
  repositories: RepositoryStore;
  estates: EstateStore;
  instances: InstanceStore;
  failures: FailureStore;
  history: HistoryStore;
  reviews: ReviewStore;
  revisions: RevisionStore;
  notices: NoticeStore;
  replicas: ReplicaStore;
  requests: RequestStore;
  pullRequests: PullRequestStore;
  formerEstates: FormerEstateStore;
  purges: PurgeStore;
}

export async function openStores(database: DatabaseService): Promise<Stores> {
  const knex = await database.getClient();
  if (!database.migrations?.skip)
    await knex.migrate.latest({ directory: MIGRATIONS });
  return {
    repositories: new RepositoryStore(knex),
    estates: new EstateStore(knex),
    instances: new InstanceStore(knex),
    failures: new FailureStore(knex),
    history: new HistoryStore(knex),
    reviews: new ReviewStore(knex),
    revisions: new RevisionStore(knex),
    notices: new NoticeStore(knex),
    replicas: new ReplicaStore(knex),
    requests: new RequestStore(knex),
    pullRequests: new PullRequestStore(knex),
    formerEstates: new FormerEstateStore(knex),
    purges: new PurgeStore(knex),
  };
}
