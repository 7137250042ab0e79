import type {
  AuditorService,
  BackstageCredentials,
} from '@backstage/backend-plugin-api';
import type { Redactor } from 'api-readiness-engine/internal';
import {
  apiReadinessDetailsReadPermission,
  type Proposal,
  type PublishInput,
  type PublishResult,
  type RequestPreview,
  type RequestSource,
  type RequestSourceQuery,
} from 'backstage-plugin-api-readiness-common';
import type { Request } from 'express';
import { refusal, type Authorizer } from '../../permissions/Authorizer';
import { requireRead } from '../../permissions/requireRead';
import { audited } from '../audited';
import type { RequestTracker } from '../tracking/RequestTracker';
import { auditOverride, mayOverrideAs } from './overrideAccess';
import type { Caller, PublishService } from './PublishService';
import { identityOf } from './RequestService';

type Asked = RequestSourceQuery | Proposal;

export class AuthorizedPublishing {
  constructor(
    private readonly service: PublishService,
    private readonly tracker: RequestTracker,
    private readonly authorizer: Authorizer,
    private readonly auditor: AuditorService,
    private readonly redact: Redactor,
  ) {}

  async source(
    query: RequestSourceQuery,
    credentials: BackstageCredentials,
    request: Request,
  ): Promise<RequestSource> {
    return audited(
      this.auditor,
      this.#event('request-source', query, request),
      async () => {
        await this.#require(query, credentials);
        return this.service.source(query);
      },
    );
  }

  async preview(
    proposal: Proposal,
    credentials: BackstageCredentials,
    request: Request,
  ): Promise<RequestPreview> {
    const preview = async () => {
      const caller = await this.#require(proposal, credentials);
      return (await this.service.plan(proposal, caller)).result;
    };
    // The difference shows what is in the file.
    return proposal.operation === 'create'
      ? preview()
      : audited(
          this.auditor,
          this.#event('request-source', proposal, request),
          preview,
        );
  }

  async publish(
    input: PublishInput,
    credentials: BackstageCredentials,
    request: Request,
  ): Promise<PublishResult> {
    const event = await this.auditor.createEvent(
      this.#event('request-publish', input, request),
    );
    const result = await this.#publish(input, credentials, request).catch(
      async error => {
        await event.fail({ error });
        throw error;
      },
    );
    // A refusal's own message can quote the spec.
    const cause = result.allowed
      ? result.failure?.message
      : 'The request is refused';
    await (cause
      ? event.fail({ error: new Error(cause) })
      : event.success({ meta: { pullRequest: result.pullRequest?.url } }));
    return result;
  }

  async #publish(
    input: PublishInput,
    credentials: BackstageCredentials,
    request: Request,
  ): Promise<PublishResult> {
    const { operation, api, estate, token } = input;
    const requester = this.authorizer.userRef(credentials);
    const caller = await this.#require(input, credentials);
    const plan = await this.service.plan(input, caller, { token });
    await auditOverride(this.auditor, plan.override, request);
    const result = await this.service.open(plan, input, requester);
    const { subject, failure, unchanged, pullRequest } = result;
    if (subject && !failure && !unchanged)
      await this.tracker.record({
        requester,
        operation,
        api,
        estate,
        ...subject,
        pullRequest,
      });
    return result;
  }

  /** Anything but a create needs the details of the instance's namespace. */
  async #require(
    asked: Asked,
    credentials: BackstageCredentials,
  ): Promise<Caller> {
    const mayRead = await requireRead(this.authorizer, credentials);
    const isCreate = 'operation' in asked && asked.operation === 'create';
    if (!isCreate && !mayRead((await this.service.identify(asked)).scope))
      throw refusal(apiReadinessDetailsReadPermission, ' for this instance');
    return {
      mayRead,
      mayOverride: mayOverrideAs(this.authorizer, credentials),
    };
  }

  /** Who, what and where, and never the request or a token. */
  #event(eventId: string, asked: Asked, request: Request) {
    const { operation, request: object }: Partial<Proposal> = asked;
    const { name, namespace } = asked.name
      ? asked
      : (identityOf(object)?.metadata ?? asked);
    const texts = {
      operation,
      api: asked.api,
      estate: asked.estate,
      namespace,
      name,
    };
    const meta = Object.fromEntries(
      Object.entries(texts).flatMap(([key, text]) =>
        text ? [[key, this.redact(text).slice(0, 253)]] : [],
      ),
    );
    return { eventId, severityLevel: 'medium' as const, request, meta };
  }
}
