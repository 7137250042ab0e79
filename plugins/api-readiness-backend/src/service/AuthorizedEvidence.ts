import type {
  AuditorService,
  AuthService,
  BackstageCredentials,
} from '@backstage/backend-plugin-api';
import { NotFoundError } from '@backstage/errors';
import {
  draftDefect,
  failureAsMarkdown,
  type EstateStatus,
} from 'api-readiness-engine/internal';
import {
  apiReadinessDetailsReadPermission,
  apiReadinessReadPermission,
  apiReadinessReviewPermission,
  type EvidenceQuery,
  type Failure,
  type FailureExport,
  type HistoryQuery,
  type Page,
  type Span,
} from 'backstage-plugin-api-readiness-common';
import type { Request } from 'express';
import type { Settings } from '../config/settings';
import { daysAgo } from '../database/columns';
import { matching, type RowFilter } from '../database/filter';
import type { Stores } from '../database/openStores';
import { Authorizer, refusal } from '../permissions/Authorizer';
import { decodeCursor, DEFAULT_LIMIT, encodeCursor } from './paging';
import { isUnwatched, ReadinessReader } from './ReadinessReader';

interface Dependencies {
  settings: Settings;
  stores: Stores;
  reader: ReadinessReader;
  authorizer: Authorizer;
  auditor: AuditorService;
  auth: AuthService;
}

/** A failure that goes on is not written again, so its estate says when it was last seen. */
function withLastSeen(failure: Failure, statuses: EstateStatus[]): Failure {
  const observedAt =
    statuses.find(({ name }) => name === failure.estate)?.assessment
      ?.observedAt ?? '';
  return failure.ongoing && observedAt > failure.lastSeen
    ? { ...failure, lastSeen: observedAt }
    : failure;
}

/** Past failures and past verdicts, for a caller who may have them. */
export class AuthorizedEvidence {
  constructor(private readonly deps: Dependencies) {}

  async list(
    { state, limit = DEFAULT_LIMIT, cursor, ...query }: EvidenceQuery,
    credentials: BackstageCredentials,
  ): Promise<Page<Failure>> {
    const { stores, reader, authorizer } = this.deps;
    const grant = await authorizer.grant(
      apiReadinessDetailsReadPermission,
      credentials,
    );
    const { platform, statuses } = await reader.state();
    const stored =
      state &&
      {
        ongoing: 'ongoing',
        failing: 'ongoing',
        ended: 'ended',
        pinned: undefined,
      }[state];
    const { items, total, lastKey } = await stores.failures.page(
      matching({ ...query, state: stored }, grant.filters(platform.apis)),
      {
        limit,
        before: cursor && decodeCursor(cursor),
        onlyPinned: state === 'pinned',
      },
    );
    return {
      items: items.map(failure => withLastSeen(failure, statuses)),
      nextCursor: lastKey && encodeCursor(lastKey),
      total,
      restricted: grant.isRestricted || undefined,
    };
  }

  async export(
    id: string,
    credentials: BackstageCredentials,
  ): Promise<FailureExport> {
    const { mask } = this.deps.settings.evidence;
    const { failure, mayPin } = await this.#open(id, credentials);
    return {
      markdown: failureAsMarkdown(failure, mask),
      draftDefect: draftDefect(failure, mask),
      mayPin,
    };
  }

  async pin(
    id: string,
    pinned: boolean,
    credentials: BackstageCredentials,
    request: Request,
  ): Promise<Failure> {
    const { stores, auditor, auth } = this.deps;
    const { failure, mayPin } = await this.#open(id, credentials);
    const event = await auditor.createEvent({
      eventId: 'evidence-pin',
      severityLevel: 'medium',
      request,
      meta: { id: failure.id, pinned },
    });
    try {
      if (!mayPin || !auth.isPrincipal(credentials, 'user'))
        throw refusal(apiReadinessReviewPermission, ' for this API');
      const pinnedBy = pinned ? credentials.principal.userEntityRef : undefined;
      await stores.failures.pin(failure.id, pinnedBy);
      await event.success();
      return { ...failure, pinnedBy };
    } catch (error) {
      await event.fail({ error: error as Error });
      throw error;
    }
  }

  async listHistory(
    { days, limit = DEFAULT_LIMIT, cursor, ...query }: HistoryQuery,
    credentials: BackstageCredentials,
  ): Promise<Page<Span>> {
    const { stores, reader, authorizer } = this.deps;
    await authorizer.require(apiReadinessReadPermission, credentials);
    const { platform, statuses } = await reader.state();
    const known: RowFilter[] = [
      { column: 'estate', values: statuses.map(({ name }) => name) },
      { column: 'api', values: platform.apis.map(({ id }) => id) },
    ];
    const { items, total, lastId } = await stores.history.page(
      matching(query, known),
      {
        limit,
        before: cursor
          ? Number.parseInt(decodeCursor(cursor).slice(0, 9), 10) || 0
          : undefined,
        since: days ? daysAgo(days) : undefined,
      },
    );
    // While nobody watches an estate, nobody ends its spans either.
    const endOf = ({ estate, from }: Span) => {
      const { source, assessment } =
        statuses.find(({ name }) => name === estate) ?? {};
      return source === 'live' && assessment && isUnwatched(assessment)
        ? [from, assessment.observedAt].sort()[1]
        : undefined;
    };
    return {
      items: items.map(span =>
        span.until || span.verdict === 'unknown'
          ? span
          : { ...span, until: endOf(span) },
      ),
      nextCursor: lastId ? encodeCursor(String(lastId)) : undefined,
      total,
    };
  }

  async #open(
    id: string,
    credentials: BackstageCredentials,
  ): Promise<{ failure: Failure; mayPin: boolean }> {
    const { stores, reader, authorizer, auth } = this.deps;
    const [details, review] = await Promise.all(
      [apiReadinessDetailsReadPermission, apiReadinessReviewPermission].map(
        permission => authorizer.grant(permission, credentials),
      ),
    );
    const { platform, statuses } = await reader.state();
    const failure = /^\w+$/.test(id)
      ? await stores.failures.find(id)
      : undefined;
    const scope = {
      estate: failure?.estate,
      namespace: failure?.namespace,
      owner: platform.apis.find(api => api.id === failure?.api)?.settings.owner,
    };
    if (!details.allows(scope))
      throw refusal(apiReadinessDetailsReadPermission);
    if (!failure)
      throw new NotFoundError(
        'No failure has this id. It may have passed its retention',
      );
    return {
      failure: withLastSeen(failure, statuses),
      mayPin: auth.isPrincipal(credentials, 'user') && review.allows(scope),
    };
  }
}
