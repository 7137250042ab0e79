import path from 'node:path';
import type {
  AuditorService,
  AuthService,
  BackstageCredentials,
  UserInfoService,
} from '@backstage/backend-plugin-api';
import { InputError, NotAllowedError, NotFoundError } from '@backstage/errors';
import {
  buildForm,
  conclude,
  holdsSecret,
  isOverridable,
  parseRequests,
  preflight,
  withDryRun,
  type KubeTransport,
  type PlatformApi,
  type PreflightContext,
} from 'api-readiness-engine/internal';
import {
  apiReadinessOverridePermission,
  apiReadinessReadPermission,
  type PreflightInput,
  type PreflightReason,
  type PreflightResult,
  type PreparedRequest,
  type RequestForm,
  type Submission,
} from 'backstage-plugin-api-readiness-common';
import type { Request } from 'express';
import { z } from 'zod';
import type { EstateSettings, LiveEstateSettings } from '../config/estates';
import type { Settings } from '../config/settings';
import { Authorizer } from '../permissions/Authorizer';
import { findEstate } from './findEstate';
import type { ReadinessReader } from './ReadinessReader';

interface Dependencies {
  settings: Settings;
  reader: ReadinessReader;
  transportFor(estate: LiveEstateSettings): KubeTransport;
  auditor: AuditorService;
  auth: AuthService;
  authorizer: Authorizer;
  userInfo: UserInfoService;
}

const identitySchema = z.object({
  apiVersion: z.string(),
  kind: z.string(),
  metadata: z.object({ name: z.string(), namespace: z.string().nullish() }),
});

const NOT_YOURS: PreflightReason = {
  code: 'api-blocked',
  effect: 'blocks',
  message: `Only a member of the API's owner, with the permission ${apiReadinessOverridePermission.name}, may override this.`,
};
const SECRET_IN_REASON: PreflightReason = {
  code: 'credential-literal',
  effect: 'blocks',
  message:
    'The reason for the override holds a credential, and it would go into the pull request.',
};

function readRequest(request: unknown): unknown {
  if (typeof request !== 'string') return request;
  const { requests, errors } = parseRequests(request);
  if (errors.length > 0)
    throw new InputError(
      `request: line ${errors[0].line}: ${errors[0].message}`,
    );
  if (requests.length !== 1)
    throw new InputError('request: it must be exactly one object');
  return requests[0].value;
}

/** Forms, preflights and overrides, for a caller who may have them. */
export class AuthorizedRequests {
  constructor(private readonly deps: Dependencies) {}

  async getForm(
    id: string,
    estate: string,
    credentials: BackstageCredentials,
  ): Promise<RequestForm> {
    const { context } = await this.#open(estate, credentials);
    const form = buildForm(findApi(context.platform.apis, id), context);
    if (!form)
      throw new NotFoundError(
        `The schema of ${id} has not been seen on ${estate}`,
      );
    return form;
  }

  async getOverride(
    id: string,
    credentials: BackstageCredentials,
  ): Promise<{ allowed: boolean }> {
    await this.deps.authorizer.require(apiReadinessReadPermission, credentials);
    return {
      allowed: await this.#mayOverride(
        findApi((await this.deps.reader.platform()).apis, id),
        credentials,
      ),
    };
  }

  async preflight(
    input: PreflightInput,
    credentials: BackstageCredentials,
  ): Promise<PreflightResult> {
    const { context: opened, settings } = await this.#open(
      input.estate,
      credentials,
    );
    const context = { ...opened, api: input.api, standalone: input.standalone };
    const request = readRequest(input.request);
    const result = await this.#decide(
      request,
      context,
      input.overrideReason?.trim(),
      credentials,
    );
    if (!settings.dryRun || input.dryRun === false || 'snapshot' in settings)
      return result;
    return withDryRun(
      result,
      request,
      this.deps.transportFor(settings),
      context,
    );
  }

  async prepare(
    submission: Submission,
    credentials: BackstageCredentials,
    httpRequest: Request,
  ): Promise<PreparedRequest> {
    const { settings, auditor } = this.deps;
    const result = await this.preflight(
      { ...submission, standalone: true },
      credentials,
    );
    const identity = identitySchema.safeParse(
      readRequest(submission.request),
    ).data;

    const isDenied = result.reasons.some(
      reason => reason.message === NOT_YOURS.message,
    );
    const overridden = result.allowed
      ? result.reasons
          .filter(reason => reason.overridden)
          .map(reason => reason.message)
      : [];
    if (isDenied || overridden.length > 0) {
      const [name, namespace, reason] = [
        identity?.metadata.name,
        identity?.metadata.namespace,
        submission.overrideReason,
      ].map(text => settings.redact(text ?? ''));
      const meta = {
        api: result.api,
        estate: submission.estate,
        namespace,
        name,
        reason,
        overridden,
      };
      const event = await auditor.createEvent({
        eventId: 'request-override',
        severityLevel: 'high',
        request: httpRequest,
        meta,
      });
      await (isDenied
        ? event.fail({ error: new NotAllowedError(NOT_YOURS.message) })
        : event.success());
    }
    if (!result.allowed || !identity) return result;

    const { requests } = findEstate(settings, submission.estate);
    const { kind, metadata } = identity;
    const isNamespaced = (
      await this.deps.reader.definitions(submission.estate)
    ).some(d => d.id === result.api && d.kind === kind && d.namespaced);
    // A server ignores the namespace of a kind that has none, so that one has not been checked.
    const namespace = (isNamespaced && metadata.namespace) || undefined;
    const { apis } = await this.deps.reader.platform();
    // Or one API's request would replace the file of another's.
    const hasNamesake = apis.some(
      api => api.kind === kind && api.id !== result.api,
    );
    const prefix = hasNamesake
      ? `${kind}.${identity.apiVersion.split('/')[0]}`
      : kind;
    const file = path.posix.join(
      requests?.path ?? '.',
      namespace ?? '.',
      `${prefix.toLowerCase()}-${metadata.name}.yaml`,
    );
    return {
      ...result,
      subject: { kind, namespace, name: metadata.name, file },
      target: requests && {
        provider: requests.provider,
        repoUrl: requests.repoUrl,
        branch: requests.branch,
      },
    };
  }

  async #decide(
    request: unknown,
    context: PreflightContext,
    reason: string | undefined,
    credentials: BackstageCredentials,
  ): Promise<PreflightResult> {
    const plain = preflight(request, context);
    const refuse = (because: PreflightReason) =>
      conclude(request, plain.api, [...plain.reasons, because], context.redact);
    if (reason && holdsSecret(reason, context.redact))
      return refuse(SECRET_IN_REASON);
    if (!reason || !plain.api || !plain.reasons.some(isOverridable))
      return plain;
    const mayOverride = await this.#mayOverride(
      findApi(context.platform.apis, plain.api),
      credentials,
    );
    return mayOverride
      ? preflight(request, { ...context, override: true })
      : refuse(NOT_YOURS);
  }

  /** Membership is checked here, so that no policy can hand an override to anyone else. */
  async #mayOverride(
    { settings: { owner } }: PlatformApi,
    credentials: BackstageCredentials,
  ): Promise<boolean> {
    const { auth, userInfo } = this.deps;
    if (!owner || !auth.isPrincipal(credentials, 'user')) return false;
    const { ownershipEntityRefs } = await userInfo.getUserInfo(credentials);
    return (
      ownershipEntityRefs.some(ref => ref.toLowerCase() === owner) &&
      this.deps.authorizer.has(apiReadinessOverridePermission, credentials)
    );
  }

  async #open(
    name: string,
    credentials: BackstageCredentials,
  ): Promise<{ context: PreflightContext; settings: EstateSettings }> {
    const { reader, settings } = this.deps;
    await this.deps.authorizer.require(apiReadinessReadPermission, credentials);
    const own = findEstate(settings, name);
    const { platform, statuses } = await reader.state();
    const estate = statuses[settings.estates.indexOf(own)];
    return {
      context: {
        platform,
        estate,
        definitions: await reader.definitions(name),
        redact: settings.redact,
      },
      settings: own,
    };
  }
}

function findApi(apis: PlatformApi[], id: string): PlatformApi {
  const api = apis.find(candidate => candidate.id === id);
  if (!api) throw new NotFoundError(`No API has the id "${id}"`);
  return api;
}
