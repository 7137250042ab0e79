import { randomUUID } from 'node:crypto';
import type { AuditorService } from '@backstage/backend-plugin-api';
import { InputError } from '@backstage/errors';
import { fingerprint, unifiedDiff } from 'api-readiness-engine';
import {
  describePullRequest,
  type InstanceRef,
  type PreparedRequest,
  type Proposal,
  type PublishInput,
  type PublishResult,
  type RequestPreview,
  type RequestSource,
  type RequestSourceQuery,
} from 'backstage-plugin-api-readiness-common/internal';
import type { Settings } from '../../config/settings';
import type { HostClient } from '../../hosts/HostClient';
import type { Access, Target } from '../../permissions/Access';
import { DETAILS } from '../../permissions/names';
import type { NewRequest } from '../../pullRequests/Journal';
import type { Proposer } from '../../pullRequests/Proposer';
import type { Stores } from '../../state/openStores';
import type { ReadinessReader } from '../../state/ReadinessReader';
import { findEstate, scopeOfInstance } from '../lookup';
import { versionOf } from '../tracking/TrackingService';
import { auditOverride } from './audit';
import { Planner, type Plan } from './Planner';
import { asFailure, PublishFailure } from './PublishFailure';
import { repositoryOf } from './repositoryOf';
import { identityOf, readRequest, type RequestService } from './RequestService';

interface Options {
  requests: RequestService;
  reader: ReadinessReader;
  settings: Settings;
  stores: Stores;
  hosts: HostClient;
  proposer: Proposer;
}

type RequestSubject = NonNullable<PreparedRequest['subject']>;

/** For a requester who may not see the namespace. It does not reveal what already uses the name. */
const NAME_REFUSED = asFailure(
  new PublishFailure(
    'exists',
    'This name cannot be used in that namespace. Nothing was changed.',
    'choose another name.',
  ),
);

/** For `catch`: ignores an invalid name, which the preflight explains better. */
function unlessInvalid(error: unknown): undefined {
  if (error instanceof InputError) return undefined;
  throw error;
}

/** The failure that each operation gets if it is sent again after its pull request has merged. */
const AFTER_MERGE = { create: 'exists', edit: 'changed', delete: 'not-found' };

/** Equal changes get the same branch name, whoever sends them and however the YAML is formatted. */
function branchNameOf(
  { operation, api, estate, request, revision }: Proposal,
  { kind, namespace, name }: RequestSubject,
): string {
  const change = {
    create: [readRequest(request)],
    edit: [readRequest(request), revision],
    delete: [],
  }[operation];
  return `request/${kind.toLowerCase()}-${name.slice(0, 63).replace(/\W+/g, '-')}-${fingerprint([operation, api, estate, kind, namespace, name, change]).slice(0, 12)}`;
}

/** Copies fields one by one, so that no part of the manifest is stored. */
function newRequest(
  {
    operation,
    api,
    estate,
    kind,
    namespace,
    name,
    file,
  }: Omit<NewRequest, 'requester' | 'requestedAt'>,
  user: string,
): NewRequest {
  return {
    requester: user.toLowerCase(),
    operation,
    api,
    estate,
    kind,
    namespace,
    name,
    file,
    requestedAt: new Date().toISOString(),
  };
}

/** Previews and publishes creates, edits and deletes, and records them for tracking. */
export class PublishService {
  readonly #planner: Planner;

  constructor(private readonly options: Options) {
    const { requests, reader, settings, stores, hosts } = options;
    this.#planner = new Planner(
      requests,
      reader,
      settings,
      stores.instances,
      hosts,
    );
  }

  /** A create needs the create permission. Other operations need the details permission for the instance. */
  async targetsOf(asked: RequestSourceQuery | Proposal): Promise<Target[]> {
    const { requests, reader } = this.options;
    const { operation, request }: Partial<Proposal> = asked;
    if (operation === 'create')
      return [await requests.targetOfCreate({ ...asked, request })];

    const subject = await this.#planner.identify(asked);
    // Also authorise the name in the manifest, because the dry run uses it even if it differs from `asked`.
    const written = identityOf(request)?.metadata;
    const named = written
      ? [
          subject,
          {
            name: written.name,
            namespace: written.namespace || subject.namespace,
          },
        ]
      : [subject];
    const platform = await reader.platform();
    return named.map(({ namespace, name }) => ({
      permission: DETAILS,
      scopes: [
        scopeOfInstance(
          { api: asked.api, estate: asked.estate, namespace, name },
          platform,
        ),
      ],
    }));
  }

  source(query: RequestSourceQuery): Promise<RequestSource> {
    return this.#planner.source(query);
  }

  async preview(proposal: Proposal, access: Access): Promise<RequestPreview> {
    const { result } = await this.#planner.plan(proposal, access);
    const { subject, target, manifest, failure } = result;
    if (proposal.operation !== 'create' || !subject || !target || !manifest)
      return result;
    if (await this.#maySee({ ...proposal, ...subject }, access)) return result;
    // Give the same preview whatever the namespace holds. Only publishing, which is audited, refuses a name in use.
    return failure?.code === 'host'
      ? result
      : {
          ...result,
          failure: undefined,
          files: [
            {
              path: subject.file,
              change: 'added',
              diff: unifiedDiff('', manifest),
            },
          ],
        };
  }

  async publish(
    input: PublishInput,
    access: Access,
    auditor: AuditorService,
  ): Promise<PublishResult> {
    const { stores } = this.options;
    const { operation, api, estate, token } = input;
    // Read the database before the Git host, so that a database outage during the slower host calls cannot fail the
    // publish.
    const named = await this.#planner
      .identify(
        operation === 'create'
          ? { api, estate, request: input.request }
          : input,
      )
      .catch(unlessInvalid);
    const instance =
      named && (await stores.instances.find({ ...named, api, estate }));
    const lacksDetailsAccess =
      operation === 'create' &&
      named !== undefined &&
      !(await this.#maySee({ ...named, api, estate }, access));

    let plan = await this.#planner.plan(input, access, { token }, named);
    await auditOverride(auditor, plan.override);
    const { subject, failure } = plan.result;
    if (!subject) return plan.result;
    // An instance that is applied from elsewhere has no file, and this create would still replace it.
    if (lacksDetailsAccess && (instance || failure?.code === 'exists'))
      plan = {
        changes: [],
        result: { ...plan.result, files: [], failure: NAME_REFUSED },
      };
    else if (lacksDetailsAccess)
      plan = {
        ...plan,
        result: { ...plan.result, files: plan.result.files.slice(0, 1) },
      };

    const request = access.user
      ? {
          ...newRequest({ operation, api, estate, ...subject }, access.user),
          before: versionOf(instance),
          ...(plan.isMetadataOnly && { isMetadataOnly: true }),
        }
      : undefined;
    if (plan.result.target)
      return this.#open(plan, subject, input, access.user, request);
    if (request && !plan.result.failure)
      await stores.requests.add({ id: randomUUID(), ...request });
    return plan.result;
  }

  /** Opens the plan's pull request, or finds the one that the same change has already. */
  async #open(
    { result, changes }: Plan,
    subject: RequestSubject,
    input: PublishInput,
    requester?: string,
    request?: NewRequest,
  ): Promise<PublishResult> {
    const { settings, hosts, proposer } = this.options;
    const { failure } = result;
    if (failure?.code === 'host' || failure?.code === 'token') return result;
    try {
      const pullRequest = await proposer.propose({
        repository: repositoryOf(
          findEstate(settings, input.estate),
          hosts,
          input,
        ),
        source: `estate ${input.estate}`,
        name: branchNameOf(input, subject),
        author: requester,
        isUsers: Boolean(input.token) || undefined,
        ...describePullRequest({ ...result, subject }, { ...input, requester }),
        changes: changes.map(({ path, before, after }) => ({
          path,
          content: after ?? null,
          expectedRevision: before?.revision ?? null,
        })),
        mayHaveMerged: failure?.code === AFTER_MERGE[input.operation],
        request,
      });
      return pullRequest
        ? { ...result, pullRequest, failure: undefined, unchanged: undefined }
        : result;
    } catch (error) {
      const { code, message } = asFailure(error);
      return {
        ...result,
        files: [],
        failure: { code, message: settings.redact(message) },
      };
    }
  }

  async #maySee(instance: InstanceRef, access: Access): Promise<boolean> {
    return access.mayRead(
      scopeOfInstance(instance, await this.options.reader.platform()),
    );
  }
}
