import {
  resolvePackagePath,
  type DatabaseService,
} from '@backstage/backend-plugin-api';
import { EstateStore } from './EstateStore';
import { InstanceStore } from './InstanceStore';
import { RepositoryStore } from './RepositoryStore';

export const MIGRATIONS = resolvePackagePath(
  'backstage-plugin-api-readiness-backend',
  'migrations',
);

export interface Stores {
  repositories: RepositoryStore;
  estates: EstateStore;
  instances: InstanceStore;
}

export async function openStores(database: DatabaseService): Promise<Stores> {
  const knex = await database.getClient();
  if (!database.migrations?.skip)
    await knex.migrate.latest({ directory: MIGRATIONS });
  return {
    repositories: new RepositoryStore(knex),
    estates: new EstateStore(knex),
    instances: new InstanceStore(knex),
  };
}
