import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import {
  AccessReviewer,
  explain,
  withEstateCheck,
  type KubeTransport,
} from 'api-readiness-engine/internal';
import {
  apiReadinessDetailsReadPermission,
  apiReadinessReadPermission,
  type Diagnosis,
  type ExplainInput,
} from 'backstage-plugin-api-readiness-common';
import type { LiveEstateSettings } from '../config/estates';
import type { Settings } from '../config/settings';
import type { Stores } from '../database/openStores';
import { Authorizer, refusal } from '../permissions/Authorizer';
import { findEstate } from './findEstate';
import { ReadinessReader } from './ReadinessReader';

interface Dependencies {
  settings: Settings;
  stores: Stores;
  reader: ReadinessReader;
  authorizer: Authorizer;
  transportFor(estate: LiveEstateSettings): KubeTransport;
}

/** Explains pasted errors. The text goes to no log, audit event or table. */
export class AuthorizedExplanations {
  constructor(private readonly deps: Dependencies) {}

  async explain(
    { message, estate: name }: ExplainInput,
    credentials: BackstageCredentials,
  ): Promise<Diagnosis> {
    const { settings, stores, reader, authorizer, transportFor } = this.deps;
    await authorizer.require(apiReadinessReadPermission, credentials);
    const { platform, statuses } = await reader.state();
    const diagnosis = explain(message, {
      redact: settings.redact,
      apis: platform.apis,
    });
    if (name === undefined) return diagnosis;

    const estate = findEstate(settings, name);
    if (diagnosis.authority !== 'kubernetes-rbac') return diagnosis;
    // A near miss may lie in any namespace, so a rule for some namespaces is not enough.
    const grant = await authorizer.grant(
      apiReadinessDetailsReadPermission,
      credentials,
    );
    if (!grant.allowsAllOf(name))
      throw refusal(apiReadinessDetailsReadPermission, ` for all of ${name}`);
    const isCurrent = !statuses.find(status => status.name === name)?.error;
    return withEstateCheck(diagnosis, {
      name,
      objects: isCurrent ? await stores.estates.loadAccess(name) : undefined,
      reviewer:
        'snapshot' in estate
          ? undefined
          : new AccessReviewer(transportFor(estate)),
    });
  }
}
