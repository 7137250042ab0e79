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

/** Somebody is waiting. A slower read goes on, and serves the next preview. */
const WAIT = 15_000;
/** One list of an estate serves the previews of a form that is being filled in, and its sending. */
const KEEP = 30_000;

/** Only an estate's writer holds its objects, so any other replica reads it once, as `diff` does. */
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
      return unknown(`It cannot be read. ${status.error.message}`);
    const signal = AbortSignal.timeout(WAIT);
    let reading: EstateReading;
    try {
      reading = await unlessAborted(
        this.#read(status.name, planForBoth(sides)),
        signal,
      );
    } catch (error) {
      if (!signal.aborted) throw error;
      return unknown('It is still being read. Preview again in a moment.');
    }
    if ('error' in reading)
      return unknown(`It cannot be read. ${reading.error.message}`);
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
