import {
  yieldToEventLoop,
  type EstateAssessment,
  type EstateStatus,
  type HistoryEntries,
  type InstanceChanges,
  type Ledger,
} from 'api-readiness-engine';
import type {
  Instance,
  SourceError,
} from 'backstage-plugin-api-readiness-common';
import type { PieceRows } from '../state/assessmentRows';
import { toColumn } from '../state/columns';
import { instanceRow } from '../state/InstanceStore';
import type { Lease } from '../state/LeaseStore';
import type { Stores } from '../state/openStores';
import type { Heartbeat } from '../state/RevisionStore';
import { AssessmentCutter } from './AssessmentCutter';
import { inSmallBatches, StoredRows } from './StoredRows';

/** A large write goes in batches of this many rows, so that pages are served between them. */
const BATCH_SIZE = 50;
/** An unchanged estate is written once in each such period. It is longer than the gap between probes, so more readings cost no more writes. */
const HEARTBEAT_PERIOD = 20_000;

type Status = Pick<EstateStatus, 'assessment' | 'error'>;

const ownRows = (pieces: PieceRows[]) => pieces.map(({ row }) => row);
const detailRows = (pieces: PieceRows[]) =>
  pieces.flatMap(({ details }) => details);

/** Writes one estate's verdicts, with the instances and history behind them. It knows what is stored, and writes only what differs. */
export class StatusWriter {
  /** Instances to write, by id. An undefined value means delete. */
  readonly #instances = new Map<string, Instance | undefined>();
  /** The stored error, as JSON. Undefined after a write that failed, which may or may not have been stored. */
  #error?: string | null;
  #period?: number;

  private constructor(
    private readonly lease: Lease,
    private readonly stores: Stores,
    private readonly source: EstateStatus['source'],
    private readonly cutter: AssessmentCutter,
    private readonly rows: StoredRows,
    private readonly details: StoredRows,
  ) {}

  static async open(
    lease: Lease,
    stores: Stores,
    source: EstateStatus['source'],
    { assessment, error }: Status,
  ): Promise<StatusWriter> {
    const { estates, hiding } = stores;
    const cutter = new AssessmentCutter(source, one => hiding.onWrite(one));
    const loaded = cutter.cut(assessment, () => undefined);
    const writer = new StatusWriter(
      lease,
      stores,
      source,
      cutter,
      new StoredRows(
        await estates.rowIds('assessment_rows', lease.estate),
        ownRows(loaded),
      ),
      new StoredRows(
        await estates.rowIds('finding_details', lease.estate),
        detailRows(loaded),
      ),
    );
    // Loading hides text, so a comparison would not find that the stored error has to be replaced.
    if (!error || !hiding.pending) writer.#error = toColumn(error);
    return writer;
  }

  /** Makes the next save a real write. */
  doubt(): void {
    this.#error = undefined;
  }

  queue({ changed, removed }: Omit<InstanceChanges, 'transientFailures'>) {
    for (const { id } of removed) this.#instances.set(id, undefined);
    for (const instance of changed) this.#instances.set(instance.id, instance);
  }

  /** The verdicts go in the last batch, so that readers never see a verdict before its instances and failures. */
  async save(
    { assessment, error }: Status,
    history: HistoryEntries,
    ledger: Pick<Ledger, 'unsaved' | 'recordOf'>,
  ): Promise<void> {
    const { estates, hiding, clock } = this.stores;
    const storedError = this.#error;
    this.doubt();
    const pieces = this.cutter.cut(assessment, api => ledger.recordOf(api));
    const rows = this.rows.changesTo(ownRows(pieces));
    const details = this.details.changesTo(detailRows(pieces));
    const { failures, spans, proofs, changes = [] } = hiding.onWrite(history);
    const instances = [...this.#instances];
    const totals = ledger.unsaved;
    const status = {
      error: toColumn(hiding.onWrite<SourceError | undefined>(error)),
      heartbeat: assessment && this.#heartbeatOf(assessment),
    };
    const isChanged =
      status.error !== storedError ||
      [
        ...[rows, details].flatMap(one => [one.added, one.removedIds]),
        ...[failures, spans, proofs, changes, instances, totals],
      ].some(list => list.length > 0);
    const period = Math.floor(clock.now() / HEARTBEAT_PERIOD);

    if (isChanged) {
      // No reader looks for a detail before a verdict names it.
      const [added = [], ...early] = inSmallBatches(details.added);
      for (const batch of early)
        await estates.addRows(this.lease, 'finding_details', batch);
      const longest = Math.max(failures.length, instances.length, spans.length);
      for (let start = 0, isLast = false; !isLast; start += BATCH_SIZE) {
        const of = <T>(all: T[]) => all.slice(start, start + BATCH_SIZE);
        isLast = start + BATCH_SIZE >= longest;
        await yieldToEventLoop();
        await estates.save(this.lease, {
          instances: of(instances).flatMap(([, one]) =>
            one ? instanceRow(hiding.onWrite(one)) : [],
          ),
          removedIds: of(instances).flatMap(([id, one]) => (one ? [] : id)),
          failures: of(failures),
          spans: of(spans),
          ...(isLast && {
            proofs,
            changes,
            totals,
            status: { ...status, rows, details: { ...details, added } },
          }),
        });
      }
    } else if (status.heartbeat && !error && period !== this.#period) {
      await estates.saveHeartbeat(this.lease, status.heartbeat);
    }
    this.rows.markSaved(rows);
    this.details.markSaved(details);
    this.#instances.clear();
    this.#error = status.error;
    this.#period = period;
  }

  #heartbeatOf({ observedAt, judgedAt }: EstateAssessment) {
    const seenAt = this.source === 'live' ? observedAt : judgedAt;
    return seenAt ? ({ seenAt, judgedAt } satisfies Heartbeat) : undefined;
  }
}
