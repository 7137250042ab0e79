import { InputError, NotFoundError } from '@backstage/errors';
import {
  asMapping,
  asString,
  at,
  buildForm,
  conclude,
  groupKindOf,
  holdsSecret,
  instanceNamedBy,
  parseRequests,
  serves,
  withDryRun,
  type KubeTransport,
  type Platform,
  type PreflightContext,
} from 'api-readiness-engine';
import type {
  PreflightInput,
  PreflightReason,
  PreflightResult,
  PreparedRequest,
  RequestForm,
  Submission,
} from 'backstage-plugin-api-readiness-common';
import { z } from 'zod';
import type { EstateSettings, LiveEstateSettings } from '../../config/estates';
import type { Access, Target } from '../../permissions/Access';
import type { Scope } from '../../permissions/DefaultRule';
import { CREATE } from '../../permissions/names';
import type { ReadinessReader } from '../../state/ReadinessReader';
import { findApi, findEstate, type EstatesAndRedactor } from '../lookup';
import { subjectOf } from './location';
import { preflightWithOverride, type PreflightDecision } from './override';

const identitySchema = z.object({
  apiVersion: z.string(),
  kind: z.string(),
  metadata: z.object({ name: z.string(), namespace: z.string().nullish() }),
});
type Identity = z.infer<typeof identitySchema>;

/** An override that was used or denied. It is only for the audit log, which redacts it. */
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

/** The permission scope of a request that has not been validated yet, so any field may be missing. */
function scopeOfRequest(
  request: unknown,
  estate: string,
  { apis }: Platform,
): Scope {
  const api = apis.find(candidate =>
    serves(candidate, groupKindOf(asMapping(request))),
  );
  const [namespace, name] = ['namespace', 'name'].map(key =>
    asString(at(request, 'metadata', key)),
  );
  return {
    estate,
    api: api?.id ?? 'unknown',
    owner: api?.settings.owner,
    namespace,
    names: name ? [name] : undefined,
  };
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

  async getForm(
    id: string,
    estate: string,
    version?: string,
  ): Promise<RequestForm> {
    const context = await this.#contextOf(findEstate(this.settings, estate));
    const form = buildForm(findApi(context.platform, id), context, version);
    if (!form)
      throw new NotFoundError(
        version
          ? `Version ${version} of ${id} is not known to be served on ${estate}`
          : `The schema of ${id} has not been seen on ${estate}`,
      );
    return form;
  }

  async getOwner(id: string): Promise<string | undefined> {
    return findApi(await this.reader.platform(), id).settings.owner;
  }

  holdsCredential(text: string): boolean {
    return holdsSecret(text, this.settings.redact);
  }

  /** Uses the request's namespace, even if the estate's schema says that the kind is cluster-scoped. */
  async targetOfCreate({
    estate,
    request,
  }: Pick<Submission, 'estate' | 'request'>): Promise<Target> {
    const { name } = findEstate(this.settings, estate);
    return {
      permission: CREATE,
      scopes: [
        scopeOfRequest(
          readRequest(request),
          name,
          await this.reader.platform(),
        ),
      ],
    };
  }

  /** @param previous - The manifest that an edit replaces. */
  async preflight(
    input: PreflightInput,
    access: Access,
    previous?: unknown,
  ): Promise<PreflightDecision> {
    const estate = findEstate(this.settings, input.estate);
    const request = readRequest(input.request);
    const known = await this.#contextOf(estate);
    const scope = scopeOfRequest(request, estate.name, known.platform);
    const named = instanceNamedBy(request, known.definitions);
    const context = {
      ...known,
      api: input.api,
      standalone: input.standalone,
      previous,
      // A name in use is pointed out only to those who may see its instance.
      exists:
        named &&
        access.mayRead(scope) &&
        (await this.reader.hasInstance({ ...named, estate: estate.name })),
      mayReadNamespace: access.mayRead({ ...scope, names: undefined }),
    };
    const decision = preflightWithOverride(
      request,
      context,
      input.overrideReason?.trim(),
      access,
    );
    const refusal =
      previous === undefined &&
      (await access.refusal({ permission: CREATE, scopes: [scope] }));
    if (refusal) {
      const { api, reasons } = decision.result;
      const reason: PreflightReason = {
        code: 'not-allowed',
        effect: 'blocks',
        path: scope.namespace && 'metadata.namespace',
        message: `${refusal}.`,
      };
      return {
        ...decision,
        result: conclude(request, api, [reason, ...reasons], known.redact),
      };
    }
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
    access: Access,
    previous?: unknown,
  ): Promise<{ prepared: PreparedRequest; override?: OverrideAttempt }> {
    const decision = await this.preflight(
      { ...submission, standalone: true },
      access,
      previous,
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
    const name = identity?.metadata.name ?? '';
    const namespace = identity?.metadata.namespace ?? '';
    const reason = overrideReason ?? '';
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
    const definition = (await this.reader.definitions(estate)).find(
      ({ id }) => id === result.api,
    );
    // Without the estate's schema, the preflight has validated the request as a namespaced one.
    const isNamespaced =
      !definition || (definition.kind === kind && definition.namespaced);
    // The namespace of a cluster-scoped kind is not validated, so it must stay out of the path.
    const namespace = (isNamespaced && metadata.namespace) || undefined;
    const platform = await this.reader.platform();
    const { name } = metadata;
    const [group] = identity.apiVersion.split('/');
    const { file } = subjectOf(
      { group, kind, namespace, name },
      findEstate(this.settings, estate),
      platform,
    );
    return {
      ...result,
      subject: { kind, namespace, name, file },
      target: this.targetOf(estate),
    };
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
