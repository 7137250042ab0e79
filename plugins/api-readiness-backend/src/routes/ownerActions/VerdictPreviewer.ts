import {
  affectedApis,
  fingerprint,
  hideFreeText,
  loadSnapshot,
  patternsOf,
  planForBoth,
  readLiveEstate,
  unlessAborted,
  verdictEffects,
  yieldToEventLoop,
  type EstateReading,
  type EstateStatus,
  type KubeTransport,
  type ReadPlan,
  type Sides,
  type VerdictEffects,
} from 'api-readiness-engine';
import type { LiveEstateSettings } from '../../config/estates';
import type { Settings } from '../../config/settings';
import { findEstate } from '../lookup';

/** How long a user waits for an estate to be read. A slower read continues, and serves the next preview. */
const WAIT = 15_000;
/** How long an estate's reading is reused, so that a form's previews and its submission share one. */
const KEEP = 30_000;

/**
 * Previews an action's effect on verdicts. Only the replica that watches an estate holds its objects, so this
 * lists the estate once, as `diff` does.
 */
export class VerdictPreviewer {
  readonly #readings = new Map<string, Promise<EstateReading>>();

  constructor(
    private readonly settings: Settings,
    private readonly transportFor: (
      estate: LiveEstateSettings,
    ) => KubeTransport,
  ) {}

  async preview(
    sides: Sides,
    statuses: EstateStatus[],
  ): Promise<VerdictEffects> {
    const affected = affectedApis(sides).length > 0 ? statuses : [];
    const effects = await Promise.all(
      affected.map(status => this.#on(status, sides)),
    );
    return {
      verdicts: effects.flatMap(one => one.verdicts),
      notChecked: effects.flatMap(one => one.notChecked),
    };
  }

  async #on(status: EstateStatus, sides: Sides): Promise<VerdictEffects> {
    const unknown = (reason: string) => ({
      verdicts: [],
      notChecked: [{ estate: status.name, reason }],
    });
    if (status.error)
      return unknown(`The estate cannot be read. ${status.error.message}`);
    const signal = AbortSignal.timeout(WAIT);
    let reading: EstateReading;
    try {
      reading = await unlessAborted(
        this.#read(status.name, planForBoth(sides)),
        signal,
      );
    } catch (error) {
      if (!signal.aborted) throw error;
      return unknown(
        'The estate is still being read. Preview again in a moment.',
      );
    }
    if ('error' in reading)
      return unknown(`The estate cannot be read. ${reading.error.message}`);
    await yieldToEventLoop();

    const { checks, causes } = this.settings.extensions;
    const options = {
      ...sides,
      now: new Date(),
      extensions: { checks, causes },
    };
    return hideFreeText(
      verdictEffects(options, status, reading.observation),
      patternsOf(this.settings.redact),
    );
  }

  #read(name: string, plan: ReadPlan): Promise<EstateReading> {
    const estate = findEstate(this.settings, name);

    if ('snapshot' in estate) return loadSnapshot(estate.snapshot, plan);
    const key = fingerprint([name, plan]);
    const known = this.#readings.get(key);
    if (known) return known;
    const reading = readLiveEstate({
      transport: this.transportFor(estate),
      plan,
    });
    const forget = () =>
      setTimeout(() => this.#readings.delete(key), KEEP).unref();
    reading.then(forget, forget);
    this.#readings.set(key, reading);
    return reading;
  }
}
