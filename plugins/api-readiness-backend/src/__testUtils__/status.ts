import { EstateLoader } from '../state/EstateLoader';
import type { Lease } from '../state/LeaseStore';
import type { Stores } from '../state/openStores';
import { StatusWriter } from '../sync/StatusWriter';

export const loadStatus = (stores: Stores, estate: string) =>
  new EstateLoader(stores).load(estate);

/** Stores an assessment as a new writer of a live estate would. */
export async function saveAssessment(stores: Stores, lease: Lease, assessment) {
  const stored = await loadStatus(stores, lease.estate);
  const writer = await StatusWriter.open(lease, stores, 'live', stored);
  await writer.save(
    { assessment: { observedAt: new Date().toISOString(), ...assessment } },
    { failures: [], spans: [], proofs: [] },
    { unsaved: [], recordOf: () => undefined },
  );
}
