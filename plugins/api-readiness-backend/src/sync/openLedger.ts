import { Ledger, type EstateStatus } from 'api-readiness-engine';
import type { Span } from 'backstage-plugin-api-readiness-common';
import type { Stores } from '../state/openStores';

/** @param current - The stored current spans. A writer that died may have stored them without their totals. */
export async function openLedger(
  { totals, history, clock }: Stores,
  { name, source }: Pick<EstateStatus, 'name' | 'source'>,
  current: Span[],
): Promise<Ledger> {
  const now = clock.now();
  const isLive = source === 'live';
  const stored = await totals.openOn(name);
  const ledger = new Ledger({ name, isLive }, stored, now);
  // The timeline may go back to before totals were kept.
  const isFirst = isLive && !stored.some(({ last }) => last);
  ledger.noteSpans(isFirst ? await history.allOn(name) : current, now);
  return ledger;
}
