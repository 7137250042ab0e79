import type { EstateAssessment } from 'api-readiness-engine';
import { MAX_SKEW } from '../state/Clock';
import type { Lease } from '../state/LeaseStore';
import type { Stores } from '../state/openStores';

const DAY = 24 * 60 * 60_000;

/** Resets history that a fast clock dated in the future, since later spans would have to start after it. Returns the time that it was reset to. */
export async function rewindIfAhead(
  lease: Lease,
  stores: Stores,
  assessment: EstateAssessment | undefined,
): Promise<string | undefined> {
  const now = stores.clock.now();
  const spans = await stores.history.currentOn(lease.estate);
  const times = [
    assessment?.judgedAt ?? [],
    spans.map(span => span.from),
  ].flat();
  if (!times.some(time => Date.parse(time) > now + MAX_SKEW)) return undefined;
  // Over a day behind the trusted time, the clock is more likely wrong than the history.
  if (now < (await stores.clock.trusted()) - DAY) return undefined;
  const present = new Date(now).toISOString();
  await stores.estates.rewind(lease, present);
  return present;
}
