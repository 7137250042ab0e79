import type {
  AuditorService,
  BackstageCredentials,
} from '@backstage/backend-plugin-api';
import { NotAllowedError } from '@backstage/errors';
import {
  apiReadinessOverridePermission,
  apiReadinessReadPermission,
  type PreflightInput,
  type PreflightResult,
  type PreparedRequest,
  type RequestForm,
  type Submission,
} from 'backstage-plugin-api-readiness-common';
import type { Request } from 'express';
import type { Authorizer } from '../../permissions/Authorizer';
import { requireRead } from '../../permissions/requireRead';
import { OVERRIDE_DENIED } from './override';
import type { RequestService } from './RequestService';

export class AuthorizedRequests {
  constructor(
    private readonly service: RequestService,
    private readonly authorizer: Authorizer,
    private readonly auditor: AuditorService,
  ) {}

  async getForm(
    id: string,
    estate: string,
    credentials: BackstageCredentials,
  ): Promise<RequestForm> {
    await this.authorizer.require(apiReadinessReadPermission, credentials);
    return this.service.getForm(id, estate);
  }

  async getOverride(
    id: string,
    credentials: BackstageCredentials,
  ): Promise<{ allowed: boolean }> {
    await this.authorizer.require(apiReadinessReadPermission, credentials);
    const owner = await this.service.getOwner(id);
    return { allowed: await this.#mayOverride(owner, credentials) };
  }

  async checkText(
    text: string,
    credentials: BackstageCredentials,
  ): Promise<{ holdsCredential: boolean }> {
    await this.authorizer.require(apiReadinessReadPermission, credentials);
    return { holdsCredential: this.service.holdsCredential(text) };
  }

  async preflight(
    input: PreflightInput,
    credentials: BackstageCredentials,
  ): Promise<PreflightResult> {
    const mayRead = await requireRead(this.authorizer, credentials);
    const { result } = await this.service.preflight(
      input,
      owner => this.#mayOverride(owner, credentials),
      { mayRead },
    );
    return result;
  }

  async prepare(
    submission: Submission,
    credentials: BackstageCredentials,
    request: Request,
  ): Promise<PreparedRequest> {
    const mayRead = await requireRead(this.authorizer, credentials);
    const { prepared, override } = await this.service.prepare(
      submission,
      owner => this.#mayOverride(owner, credentials),
      { mayRead },
    );
    if (override) {
      const event = await this.auditor.createEvent({
        eventId: 'request-override',
        severityLevel: 'high',
        request,
        meta: override.details,
      });
      await (override.isDenied
        ? event.fail({ error: new NotAllowedError(OVERRIDE_DENIED.message) })
        : event.success());
    }
    return prepared;
  }

  /** Membership is checked here, so that no policy can grant an override to a non-member. */
  async #mayOverride(
    owner: string | undefined,
    credentials: BackstageCredentials,
  ): Promise<boolean> {
    if (!owner) return false;
    const refs = (await this.authorizer.ownershipRefs(credentials)) ?? [];
    return (
      refs.includes(owner) &&
      this.authorizer.has(apiReadinessOverridePermission, credentials)
    );
  }
}
