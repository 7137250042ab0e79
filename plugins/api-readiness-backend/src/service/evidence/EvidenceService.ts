import {
  draftDefect,
  failureAsMarkdown,
  seenAtOf,
  type EstateStatus,
} from 'api-readiness-engine/internal';
import type {
  EvidenceQuery,
  Failure,
  FailureExport,
  Page,
} from 'backstage-plugin-api-readiness-common';
import type { Settings } from '../../config/settings';
import type { FailureStore } from '../../database/FailureStore';
import { matching, type AccessFilters } from '../../database/filter';
import { decodeCursor, DEFAULT_LIMIT, encodeCursor } from '../paging';
import type { ReadinessReader } from '../ReadinessReader';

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
    accessFilters: AccessFilters,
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
    const allowed = accessFilters(platform.apis);
    const { items, total, lastKey } = await this.failures.page(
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
        ...withLastSeen(failure, statuses),
        label: platform.apis.find(({ id }) => id === failure.api)?.label,
      })),
      nextCursor: lastKey && encodeCursor(lastKey),
      total,
      droppedAt: await this.failures.lastDroppedAt(matching(query, allowed)),
    };
  }

  /** A failure, and the owner of its API. */
  async find(id: string): Promise<{ failure?: Failure; owner?: string }> {
    const failure = /^\w+$/.test(id) ? await this.failures.find(id) : undefined;
    if (!failure) return {};
    const { platform, statuses } = await this.reader.state();
    return {
      failure: withLastSeen(failure, statuses),
      owner: platform.apis.find(api => api.id === failure.api)?.settings.owner,
    };
  }

  /** The different errors that the caller may read, for `draftDefect` to try a signature against. */
  async #distinct(accessFilters: AccessFilters): Promise<Failure[]> {
    const { apis } = await this.reader.platform();
    return this.failures.distinct(matching({}, accessFilters(apis)));
  }

  async export(
    failure: Failure,
    accessFilters: AccessFilters,
  ): Promise<Omit<FailureExport, 'mayPin'>> {
    return {
      markdown: failureAsMarkdown(failure, this.mask),
      draftDefect: draftDefect(
        failure,
        this.mask,
        await this.#distinct(accessFilters),
      ),
    };
  }

  /** @param pinnedBy - Undefined removes the pin. */
  async pin(failure: Failure, pinnedBy: string | undefined): Promise<Failure> {
    await this.failures.pin(failure.id, pinnedBy);
    return { ...failure, pinnedBy };
  }
}
