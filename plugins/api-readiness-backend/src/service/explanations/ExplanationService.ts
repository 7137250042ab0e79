import {
  AccessReviewer,
  explain,
  hasRbacDenial,
  withEstateCheck,
  type Cause,
  type KubeTransport,
} from 'api-readiness-engine/internal';
import type {
  Diagnosis,
  ExplainInput,
} from 'backstage-plugin-api-readiness-common';
import type { LiveEstateSettings } from '../../config/estates';
import type { EstateStore } from '../../database/EstateStore';
import { findEstate, type EstatesAndRedactor } from '../lookup';
import type { ReadinessReader } from '../ReadinessReader';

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

  /** @param mayCheck - Called before an estate's RBAC is read. */
  async explain(
    { message, estate: name }: ExplainInput,
    mayCheck: (name: string) => Promise<boolean>,
  ): Promise<Diagnosis> {
    const { reader, estates, settings, transportFor } = this;
    const { platform, statuses } = await reader.state();
    const diagnosis = explain(message, {
      redact: settings.redact,
      apis: platform.apis,
      causes: this.causes,
    });
    if (name === undefined) return diagnosis;

    const estate = findEstate(settings, name);
    if (!hasRbacDenial(diagnosis)) return diagnosis;
    if (!(await mayCheck(name))) {
      const summary = `Not checked: that needs the permission api-readiness.details.read for all of ${name}.`;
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
