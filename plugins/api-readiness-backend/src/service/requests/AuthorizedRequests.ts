import type {
  AuditorService,
  BackstageCredentials,
} from '@backstage/backend-plugin-api';
import {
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
import type { RequestTracker } from '../tracking/RequestTracker';
import { auditOverride, mayOverrideAs } from './overrideAccess';
import type { RequestService } from './RequestService';

export class AuthorizedRequests {
  constructor(
    private readonly service: RequestService,
    private readonly tracker: RequestTracker,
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
    return {
      allowed: await mayOverrideAs(this.authorizer, credentials)(owner),
    };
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
      mayOverrideAs(this.authorizer, credentials),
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
      mayOverrideAs(this.authorizer, credentials),
      { mayRead },
    );
    await auditOverride(this.auditor, override, request);
    const { api, subject } = prepared;
    if (api && subject)
      await this.tracker.record({
        requester: this.authorizer.userRef(credentials),
        operation: 'create',
        api,
        estate: submission.estate,
        ...subject,
      });
    return prepared;
  }
}
