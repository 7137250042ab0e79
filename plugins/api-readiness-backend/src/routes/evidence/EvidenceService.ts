import { NotFoundError } from '@backstage/errors';
import {
  draftDefect,
  failureAsMarkdown,
  seenAtOf,
  withKnownDefects,
  type EstateStatus,
} from 'api-readiness-engine';
import type {
  EvidenceQuery,
  Failure,
  FailureExport,
  Page,
} from 'backstage-plugin-api-readiness-common';
import type { Settings } from '../../config/settings';
import type { FailureStore } from '../../state/FailureStore';
import { matching, type RowFilter } from '../../state/filter';
import type { Access } from '../../permissions/Access';
import type { Scope } from '../../permissions/DefaultRule';
import type { ReadinessReader } from '../../state/ReadinessReader';
import { scopeOfInstance } from '../lookup';
import { decodeCursor, DEFAULT_LIMIT, encodeCursor } from '../paging';

/** An ongoing failure's row is not rewritten, so it was last seen when its estate was last read. */
function withLastSeen(failure: Failure, statuses: EstateStatus[]): Failure {
  if (!failure.ongoing) return failure;
  const { assessment, error } =
    statuses.find(({ name }) => name === failure.estate) ?? {};
  const seenAt = assessment ? seenAtOf(assessment) : '';
  const lastSeen = seenAt > failure.lastSeen ? seenAt : failure.lastSeen;
  return {
    ...failure,
    lastSeen,
    unknownSince: error || !assessment ? lastSeen : undefined,
  };
}

/** Failures, past and present. */
export class EvidenceService {
  constructor(
    private readonly reader: ReadinessReader,
    private readonly failures: FailureStore,
    private readonly mask: Settings['evidence']['mask'],
  ) {}

  async list(
    { state, q, limit = DEFAULT_LIMIT, cursor, ...query }: EvidenceQuery,
    readable: RowFilter | undefined,
  ): Promise<Page<Failure>> {
    const { platform, statuses } = await this.reader.state();
    const stored =
      state &&
      {
        ongoing: 'ongoing',
        failing: 'ongoing',
        ended: 'ended',
        pinned: undefined,
      }[state];
    const allowed = [readable];
    const { items, lastKey, ...counted } = await this.failures.page(
      matching({ ...query, state: stored }, allowed),
      {
        limit,
        before: cursor && decodeCursor(cursor),
        onlyPinned: state === 'pinned',
        search: q,
      },
    );
    return {
      items: items.map(failure => ({
        ...withLastSeen(withKnownDefects(failure, platform), statuses),
        label: platform.apis.find(({ id }) => id === failure.api)?.label,
      })),
      nextCursor: lastKey && encodeCursor(lastKey),
      ...counted,
      droppedAt: await this.failures.lastDroppedAt(matching(query, allowed)),
      restricted: readable && true,
    };
  }

  /** An unknown id gets the scope of an API that nobody owns, so that a stranger cannot learn which ids exist. */
  async scopeOf(id: string): Promise<Scope> {
    const failure = await this.#find(id);
    return failure
      ? scopeOfInstance(failure, await this.reader.platform())
      : { api: id };
  }

  async export(id: string, access: Access): Promise<FailureExport> {
    const failure = await this.#get(id);
    // A draft's signature is tried against the other errors that the caller may read.
    const others = await this.failures.distinct(
      matching({}, [access.readableRows()]),
    );
    return {
      markdown: failureAsMarkdown(failure, this.mask),
      draftDefect: draftDefect(failure, this.mask, others),
      mayPin: access.mayReview([await this.scopeOf(id)]),
    };
  }

  async pin(id: string, pinned: boolean, user: string): Promise<Failure> {
    const failure = await this.#get(id);
    const pinnedBy = pinned ? user : undefined;
    await this.failures.pin(id, pinnedBy);
    return { ...failure, pinnedBy };
  }

  async #find(id: string): Promise<Failure | undefined> {
    return /^\w+$/.test(id) ? this.failures.find(id) : undefined;
  }

  async #get(id: string): Promise<Failure> {
    const failure = await this.#find(id);
    if (!failure)
      throw new NotFoundError(
        'No failure has this id. It may have passed its retention',
      );
    const { platform, statuses } = await this.reader.state();
    return withLastSeen(withKnownDefects(failure, platform), statuses);
  }
}
