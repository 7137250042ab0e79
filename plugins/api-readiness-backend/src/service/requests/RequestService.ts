import { InputError, NotFoundError } from '@backstage/errors';
import {
  buildForm,
  holdsSecret,
  instanceNamedBy,
  parseRequests,
  withDryRun,
  type KubeTransport,
  type PreflightContext,
} from 'api-readiness-engine/internal';
import type {
  PreflightInput,
  PreflightResult,
  PreparedRequest,
  RequestForm,
  Submission,
} from 'backstage-plugin-api-readiness-common';
import { z } from 'zod';
import type { EstateSettings, LiveEstateSettings } from '../../config/estates';
import type { MayRead } from '../../permissions/withhold';
import { findApi, findEstate, type EstatesAndRedactor } from '../lookup';
import type { ReadinessReader } from '../ReadinessReader';
import { subjectOf } from './location';
import {
  preflightWithOverride,
  type MayOverride,
  type PreflightDecision,
} from './override';

const identitySchema = z.object({
  apiVersion: z.string(),
  kind: z.string(),
  metadata: z.object({ name: z.string(), namespace: z.string().nullish() }),
});
type Identity = z.infer<typeof identitySchema>;

/** An override that was used or denied. Its texts are redacted. */
export interface OverrideAttempt {
  isDenied: boolean;
  details: {
    api?: string;
    estate: string;
    namespace: string;
    name: string;
    reason: string;
    /** The messages of the refusals that were overridden. */
    overridden: string[];
  };
}

interface PreflightOptions {
  /** The manifest that an edit replaces. */
  previous?: unknown;
  /** Whose instances the caller may see. Without it, a name in use is not pointed out. */
  mayRead?: MayRead;
}

export function readRequest(request: unknown): unknown {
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

export function identityOf(request: unknown): Identity | undefined {
  return identitySchema.safeParse(readRequest(request)).data;
}

/** Request forms, preflights, and where an allowed request goes. */
export class RequestService {
  constructor(
    private readonly reader: ReadinessReader,
    private readonly settings: EstatesAndRedactor,
    private readonly transportFor: (
      estate: LiveEstateSettings,
    ) => KubeTransport,
  ) {}

  async getForm(id: string, estate: string): Promise<RequestForm> {
    const context = await this.#contextOf(findEstate(this.settings, estate));
    const form = buildForm(findApi(context.platform, id), context);
    if (!form)
      throw new NotFoundError(
        `The schema of ${id} has not been seen on ${estate}`,
      );
    return form;
  }

  async getOwner(id: string): Promise<string | undefined> {
    return findApi(await this.reader.platform(), id).settings.owner;
  }

  holdsCredential(text: string): boolean {
    return holdsSecret(text, this.settings.redact);
  }

  async preflight(
    input: PreflightInput,
    mayOverride: MayOverride,
    { previous, mayRead }: PreflightOptions = {},
  ): Promise<PreflightDecision> {
    const estate = findEstate(this.settings, input.estate);
    const request = readRequest(input.request);
    const known = await this.#contextOf(estate);
    const context = {
      ...known,
      api: input.api,
      standalone: input.standalone,
      previous,
      exists: mayRead && (await this.#isInUse(request, known, mayRead)),
    };
    const decision = await preflightWithOverride(
      request,
      context,
      input.overrideReason?.trim(),
      mayOverride,
    );
    if (!estate.dryRun || input.dryRun === false || 'snapshot' in estate)
      return decision;
    return {
      ...decision,
      result: await withDryRun(
        decision.result,
        request,
        this.transportFor(estate),
        context,
      ),
    };
  }

  async prepare(
    submission: Submission,
    mayOverride: MayOverride,
    options?: PreflightOptions,
  ): Promise<{ prepared: PreparedRequest; override?: OverrideAttempt }> {
    const decision = await this.preflight(
      { ...submission, standalone: true },
      mayOverride,
      options,
    );
    const { result } = decision;
    const identity = identityOf(submission.request);
    return {
      prepared:
        result.allowed && identity
          ? await this.#withDestination(result, identity, submission.estate)
          : result,
      override: this.#overrideAttempt(decision, submission, identity),
    };
  }

  targetOf(estate: string): PreparedRequest['target'] {
    const { requests } = findEstate(this.settings, estate);
    return (
      requests && {
        provider: requests.provider,
        repoUrl: requests.repoUrl,
        branch: requests.branch,
      }
    );
  }

  #overrideAttempt(
    { result, isOverrideDenied }: PreflightDecision,
    { estate, overrideReason }: Submission,
    identity: Identity | undefined,
  ): OverrideAttempt | undefined {
    const overridden = result.allowed
      ? result.reasons
          .filter(reason => reason.overridden)
          .map(reason => reason.message)
      : [];
    if (!isOverrideDenied && overridden.length === 0) return undefined;
    const [name, namespace, reason] = [
      identity?.metadata.name,
      identity?.metadata.namespace,
      overrideReason,
    ].map(text => this.settings.redact(text ?? ''));
    return {
      isDenied: isOverrideDenied,
      details: { api: result.api, estate, namespace, name, reason, overridden },
    };
  }

  async #withDestination(
    result: PreflightResult,
    identity: Identity,
    estate: string,
  ): Promise<PreparedRequest> {
    const { kind, metadata } = identity;
    const isNamespaced = (await this.reader.definitions(estate)).some(
      d => d.id === result.api && d.kind === kind && d.namespaced,
    );
    // The namespace of a cluster-scoped kind is not validated, so it must stay out of the path.
    const namespace = (isNamespaced && metadata.namespace) || undefined;
    const { apis } = await this.reader.platform();
    const { name } = metadata;
    const [group] = identity.apiVersion.split('/');
    const { file } = subjectOf(
      { group, kind, namespace, name },
      findEstate(this.settings, estate),
      apis,
    );
    return {
      ...result,
      subject: { kind, namespace, name, file },
      target: this.targetOf(estate),
    };
  }

  async #isInUse(
    request: unknown,
    { definitions, platform, estate }: PreflightContext,
    mayRead: MayRead,
  ): Promise<boolean> {
    const named = instanceNamedBy(request, definitions);
    if (!named) return false;
    const owner = platform.apis.find(api => api.id === named.api)?.settings
      .owner;
    return (
      mayRead({ estate: estate.name, namespace: named.namespace, owner }) &&
      this.reader.hasInstance({ ...named, estate: estate.name })
    );
  }

  async #contextOf(estate: EstateSettings): Promise<PreflightContext> {
    const { platform, statuses } = await this.reader.state();
    return {
      platform,
      estate: statuses[this.settings.estates.indexOf(estate)],
      definitions: await this.reader.definitions(estate.name),
      redact: this.settings.redact,
    };
  }
}
