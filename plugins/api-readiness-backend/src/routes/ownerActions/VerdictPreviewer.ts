import {
  affectedApis,
  hideFreeText,
  patternsOf,
  verdictEffects,
  withComposers,
  type ReviewContext,
  type Sides,
  type VerdictEffects,
} from 'api-readiness-engine';
import type { Settings } from '../../config/settings';
import type { InstanceStore } from '../../state/InstanceStore';
import type { ReadinessReader } from '../../state/ReadinessReader';

/** Previews an action's effect on verdicts. It reads only the database, so any replica gives the same answer. */
export class VerdictPreviewer {
  constructor(
    private readonly reader: ReadinessReader,
    private readonly instances: InstanceStore,
    private readonly settings: Settings,
  ) {}

  async preview(
    sides: Sides,
    { statuses, now }: ReviewContext,
  ): Promise<VerdictEffects> {
    const { extensions, redact } = this.settings;
    const affected = affectedApis(sides);
    const all: VerdictEffects = { verdicts: [], notChecked: [] };
    if (affected.length === 0) return all;
    // One estate at a time, so that only its instances are held.
    for (const { name, assessment, error } of statuses) {
      if (error || !assessment) {
        all.notChecked.push({
          estate: name,
          reason: error
            ? `The estate cannot be read. ${error.message}`
            : 'The estate has not been read yet.',
        });
        continue;
      }
      const estate = {
        name,
        assessment,
        definitions: await this.reader.definitions(name),
        unhealthy: await this.instances.ofEstate(name, {
          allOf: [
            { column: 'api', values: withComposers(affected, assessment) },
            { not: { column: 'state', values: ['healthy'] } },
          ],
        }),
      };
      const { verdicts, notChecked } = verdictEffects(sides, affected, estate, {
        now,
        causes: extensions.causes,
      });
      all.verdicts.push(...verdicts);
      all.notChecked.push(...notChecked);
    }
    return hideFreeText(all, patternsOf(redact));
  }
}
