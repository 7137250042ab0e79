import type {
  AuditorService,
  BackstageCredentials,
} from '@backstage/backend-plugin-api';
import { NotAllowedError } from '@backstage/errors';
import { apisOf, type Redactor } from 'api-readiness-engine/internal';
import {
  apiReadinessChangePermission,
  apiReadinessReadPermission,
  type DefectDraft,
  type DefectDraftQuery,
  type OwnerAction,
  type OwnerActionInput,
  type OwnerActionPreview,
  type OwnerActionResult,
  type OwnerActionsStatus,
} from 'backstage-plugin-api-readiness-common';
import type { Request } from 'express';
import type { Authorizer } from '../../permissions/Authorizer';
import type { DefectDrafter } from './DefectDrafter';
import type { Author, OwnerActionService } from './OwnerActionService';

export class AuthorizedOwnerActions {
  constructor(
    private readonly service: OwnerActionService,
    private readonly drafter: DefectDrafter,
    private readonly authorizer: Authorizer,
    private readonly auditor: AuditorService,
    private readonly redact: Redactor,
  ) {}

  async status(credentials: BackstageCredentials): Promise<OwnerActionsStatus> {
    const [, isAllowed, { owned, ownerless }, pending] = await Promise.all([
      this.authorizer.require(apiReadinessReadPermission, credentials),
      this.authorizer.has(apiReadinessChangePermission, credentials),
      this.#ownership(credentials),
      this.service.pending(),
    ]);
    return { mayActOn: isAllowed ? [...owned, ...ownerless] : [], pending };
  }

  /** An incident may span several owners' APIs, and each records it for their own. */
  async draft(
    query: DefectDraftQuery,
    credentials: BackstageCredentials,
  ): Promise<DefectDraft> {
    await this.authorizer.require(apiReadinessReadPermission, credentials);
    const draft = await this.drafter.draft(query, credentials);
    const { owned } = await this.#ownership(credentials);
    const apis = draft.apis.filter(id => owned.includes(id));
    return apis.length > 0 ? { ...draft, apis } : draft;
  }

  async preview(
    action: OwnerAction,
    credentials: BackstageCredentials,
  ): Promise<OwnerActionPreview> {
    return this.service.preview(
      action,
      await this.#requireAuthor(action, credentials),
    );
  }

  async send(
    input: OwnerActionInput,
    credentials: BackstageCredentials,
    request: Request,
  ): Promise<OwnerActionResult> {
    const { action } = input;
    const event = await this.auditor.createEvent({
      eventId: 'owner-action',
      severityLevel: 'medium',
      request,
      meta: {
        type: action.type,
        apis: apisOf(action).map(id => this.redact(id)),
      },
    });
    let result: OwnerActionResult;
    try {
      result = await this.service.send(
        input,
        await this.#requireAuthor(action, credentials),
      );
    } catch (error) {
      await event.fail({ error: error as Error });
      throw error;
    }
    const { title, repository, pullRequest, failure, manual } = result;
    const meta = { title, repository, pullRequest: pullRequest?.url };
    await (pullRequest
      ? event.success({ meta })
      : event.fail({
          meta,
          error: new Error(failure?.message ?? manual?.reason),
        }));
    return result;
  }

  /**
   * Membership is checked here, so that a policy which allows all it does not know lends the portal's
   * token to nobody else. An API without an owner gets a patch, which needs no token.
   */
  async #requireAuthor(
    action: OwnerAction,
    credentials: BackstageCredentials,
  ): Promise<Author> {
    await this.authorizer.require(apiReadinessChangePermission, credentials);
    await this.authorizer.require(apiReadinessReadPermission, credentials);
    const user = this.authorizer.userRef(credentials);
    const { owned, ownerless } = await this.#ownership(credentials);
    const others = apisOf(action).filter(id => !owned.includes(id));
    if (!user || !others.every(id => ownerless.includes(id)))
      throw new NotAllowedError(
        "Only the API's owner, or a member of it, may change what Git says of it",
      );
    return { user, isOwner: others.length === 0 };
  }

  async #ownership(
    credentials: BackstageCredentials,
  ): Promise<Record<'owned' | 'ownerless', string[]>> {
    const refs = await this.authorizer.ownershipRefs(credentials);
    const apis = refs ? [...(await this.service.owners())] : [];
    const idsWhere = (test: (owners: string[]) => boolean) =>
      apis.filter(([, owners]) => test(owners)).map(([id]) => id);
    return {
      owned: idsWhere(owners => owners.some(owner => refs?.includes(owner))),
      ownerless: idsWhere(owners => owners.length === 0),
    };
  }
}
