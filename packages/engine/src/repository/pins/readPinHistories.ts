import type { Pin } from 'backstage-plugin-api-readiness-common';
import { isExact, type UnknownOrder } from '../../model/images';
import {
  PinHistoryIndex,
  pinKey,
  type PinHistory,
} from '../../model/pinHistory';
import { errorMessage, uniqueBy } from '../../util/json/values';
import { redactBuiltIn, type Redactor } from '../../util/redaction/redact';
import { memoize } from '../../util/runtime/memoize';
import { HistoryError } from '../git/GitCheckout';
import type { HistorySource } from '../git/HistorySource';
import type { SourceFile } from '../types';
import { createManifestCache } from './pinReader';
import { createPinSourceFinder } from './pinSource';
import { PinTracer, textOf, type TracedChange } from './PinTracer';

const MAX_SECONDS = 60;
const MAX_SUBJECT_LENGTH = 200;

export interface PinHistoryOptions {
  pins: Pin[];
  files: SourceFile[];
  redact: Redactor;
  open(signal: AbortSignal): Promise<HistorySource>;
  /** An earlier result. It is reused for the same commit, and when a read fails temporarily. */
  known?: PinHistories;
}

export interface PinHistories {
  histories: PinHistory[];
  /** The commit that they were read at. Absent if they should be read again. */
  head?: string;
  /** A later read may find more, even of the same commit. */
  shouldRetry?: boolean;
}

const isAsWritten = (file?: SourceFile) =>
  file !== undefined && 'bytes' in file && !file.rendering;

async function describeChanges(
  traced: TracedChange[],
  source: HistorySource,
  redact: Redactor,
): Promise<PinHistory['changes']> {
  const changes: PinHistory['changes'] = [];
  for (const { image, commit } of traced.toReversed()) {
    const last = changes.at(0);
    const shown = redactBuiltIn(image);
    // A merge repeats the change that it brings in.
    if (last?.image === shown) continue;
    changes.unshift({
      image: shown,
      subject: commit
        ? redact(commit.subject).slice(0, MAX_SUBJECT_LENGTH)
        : 'Not committed yet',
      commit: commit?.id,
      date: commit?.date,
      mergedAt: commit && (await source.mergedAt(commit)),
      url: commit?.url,
      // A host orders by date, and a commit may be dated before its parent.
      order: Math.max(
        commit?.order ?? Number.MAX_SAFE_INTEGER,
        (last?.order ?? -Infinity) + 1,
      ),
    });
  }
  return changes;
}

/** Reads the versions that each pin has had. It never throws: a pin without a history gets the reason. */
export async function readPinHistories({
  pins,
  files,
  redact,
  open,
  known,
}: PinHistoryOptions): Promise<PinHistories> {
  const concrete = uniqueBy(
    pins.filter(({ image }) => isExact(image)),
    pinKey,
  );
  if (concrete.length === 0) return { histories: [] };
  const signal = AbortSignal.timeout(MAX_SECONDS * 1000);
  const byPath = new Map(files.map(file => [file.path, file]));
  const currentText = (path: string) => {
    const file = byPath.get(path);
    return file && 'bytes' in file ? textOf(file.bytes) : undefined;
  };
  const pinsIn = createManifestCache(
    new Map(
      [...Map.groupBy(pins, pin => pin.path)]
        .filter(([path]) => isAsWritten(byPath.get(path)))
        .map(([path, own]) => [currentText(path) ?? '', own]),
    ),
  );
  const findSource = createPinSourceFinder(files, currentText, pinsIn);
  // One commit may change many pins.
  const redactSubject = memoize(redact);
  const earlier = new PinHistoryIndex(known?.histories);
  const isKnown = (before: PinHistory | undefined, { head }: HistorySource) =>
    before && !before.unknown && known?.head === head;
  const opening = open(signal).then(async source => ({
    source,
    pinsAtOnce:
      (await source.prepareFor?.(
        concrete.filter(pin => !isKnown(earlier.of(pin), source)).length,
      )) ?? 1,
    tracer: new PinTracer(
      source,
      path => currentText(path.slice(source.prefix.length)),
      signal,
    ),
  }));

  async function changesOf(pin: Pin, before?: PinHistory) {
    const { source, tracer } = await opening;
    if (before && isKnown(before, source)) return before.changes;
    const found = findSource(pin);
    if (!found)
      throw new HistoryError(
        'the version is not written in one place',
        'write the whole image in the file that pins it.',
      );
    const path = source.prefix + found.path;
    const traced = await tracer.trace(path, pin.image, found.reader);
    return describeChanges(traced, source, redactSubject);
  }

  function explain(error: unknown): UnknownOrder & { isTemporary: boolean } {
    if (error instanceof HistoryError && !signal.aborted)
      return { ...error, reason: redact(error.message) };
    return {
      reason: signal.aborted
        ? `reading the history took over the limit of ${MAX_SECONDS} seconds`
        : `the history could not be read (${redact(errorMessage(error))})`,
      remedy: 'read the repository again.',
      isTemporary: true,
    };
  }

  let shouldRetry = false;
  async function historyOf(pin: Pin): Promise<PinHistory> {
    const { repository, path, kind, name, image, estate } = pin;
    const named = { pin: { repository, path, kind, name, image, estate } };
    const before = earlier.of(pin);
    try {
      return { ...named, changes: await changesOf(pin, before) };
    } catch (error) {
      const { reason, remedy, isTemporary } = explain(error);
      shouldRetry ||= isTemporary;
      return isTemporary && before && !before.unknown
        ? before
        : { ...named, changes: [], unknown: { reason, remedy } };
    }
  }

  const atOnce = await opening.then(
    ({ pinsAtOnce }) => pinsAtOnce,
    () => concrete.length,
  );
  const histories: PinHistory[] = [];
  for (let start = 0; start < concrete.length; start += atOnce)
    histories.push(
      ...(await Promise.all(
        concrete.slice(start, start + atOnce).map(historyOf),
      )),
    );
  const head = await opening.then(
    ({ source }) => source.head,
    () => undefined,
  );
  return shouldRetry ? { histories, shouldRetry } : { histories, head };
}
