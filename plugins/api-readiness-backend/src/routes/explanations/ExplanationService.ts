import {
  AccessReviewer,
  explain,
  hasRbacDenial,
  platformOn,
  withEstateCheck,
  type Cause,
  type KubeTransport,
} from 'api-readiness-engine';
import type {
  Diagnosis,
  ExplainInput,
} from 'backstage-plugin-api-readiness-common';
import type { LiveEstateSettings } from '../../config/estates';
import type { Access } from '../../permissions/Access';
import type { EstateStore } from '../../state/EstateStore';
import type { ReadinessReader } from '../../state/ReadinessReader';
import { findEstate, type EstatesAndRedactor } from '../lookup';

/** Explains pasted errors. The text goes to no log, audit event or table. */
export class ExplanationService {
  constructor(
    private readonly reader: ReadinessReader,
    private readonly estates: EstateStore,
    private readonly settings: EstatesAndRedactor,
    private readonly causes: readonly Cause[],
    private readonly transportFor: (
      estate: LiveEstateSettings,
    ) => KubeTransport,
  ) {}

  async explain(
    { message, estate: name }: ExplainInput,
    access: Access,
  ): Promise<Diagnosis> {
    const { reader, estates, settings, transportFor } = this;
    const { platform, statuses, now } = await reader.state();
    const diagnosis = explain(message, {
      redact: settings.redact,
      apis: platformOn(platform, name, new Date(now)).apis,
      causes: this.causes,
    });
    if (name === undefined) return diagnosis;

    const estate = findEstate(settings, name);
    if (!hasRbacDenial(diagnosis)) return diagnosis;
    // The answer can name roles and bindings in any namespace of the estate.
    if (!access.mayReadAllOf(name)) {
      const summary = `Not checked: checking RBAC on ${name} needs access to all of its namespaces. Ask an owner of an API there, or one of the portal's admins.`;
      return {
        ...diagnosis,
        estateCheck: { estate: name, summary, nearMisses: [] },
      };
    }
    const isCurrent = !statuses.find(status => status.name === name)?.error;
    return withEstateCheck(diagnosis, {
      name,
      objects: isCurrent ? await estates.loadAccess(name) : undefined,
      reviewer:
        'snapshot' in estate
          ? undefined
          : new AccessReviewer(transportFor(estate)),
    });
  }
}
