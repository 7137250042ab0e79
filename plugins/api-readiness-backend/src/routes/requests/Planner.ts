import {
  ConflictError,
  InputError,
  NotFoundError,
  ServiceUnavailableError,
} from '@backstage/errors';
import type {
  PreflightReason,
  Proposal,
  PublishInput,
  PublishResult,
  RequestSource,
  RequestSourceQuery,
} from 'backstage-plugin-api-readiness-common/internal';
import {
  deliveryReasons,
  fatesOf,
  folderReasons,
  fingerprint,
} from 'api-readiness-engine';
import { z } from 'zod';
import type { HostClient } from '../../hosts/HostClient';
import type { Access } from '../../permissions/Access';
import type { InstanceStore } from '../../state/InstanceStore';
import type { ReadinessReader } from '../../state/ReadinessReader';
import { findApi, findEstate, type EstatesAndRedactor } from '../lookup';
import { Drafter, type GitChanges } from './Drafter';
import { subjectOf, type InstanceFile } from './location';
import { asFailure } from './PublishFailure';
import { repositoryOf } from './repositoryOf';
import { RequestFolder, type Source } from './RequestFolder';
import {
  identityOf,
  readRequest,
  type OverrideAttempt,
  type RequestService,
} from './RequestService';

/** A proposal's result, and the file changes to commit. */
export interface Plan {
  result: PublishResult;
  changes: GitChanges['changes'];
  override?: OverrideAttempt;
  /** An edit that changes nothing outside `metadata`. */
  isMetadataOnly?: boolean;
}

type Named = Pick<
  Proposal,
  'api' | 'estate' | 'namespace' | 'name' | 'request'
>;

const objectSchema = z.record(z.string(), z.unknown());
const NOT_COMPARED: PreflightReason = {
  code: 'unchecked',
  effect: 'warns',
  message:
    'The existing file could not be read, so the request was not checked as an update.',
};

/** Works out what a create, an edit or a delete would change in the estate's repository for requests. */
export class Planner {
  constructor(
    private readonly requests: RequestService,
    private readonly reader: ReadinessReader,
    private readonly settings: EstatesAndRedactor,
    private readonly instances: InstanceStore,
    private readonly hosts: HostClient,
  ) {}

  /** The instance that is to be read, edited or deleted. */
  async identify(named: Named): Promise<InstanceFile> {
    const estate = findEstate(this.settings, named.estate);
    const platform = await this.reader.platform();
    const api = findApi(platform, named.api);
    const written = named.name ? undefined : identityOf(named.request);
    const { name, namespace: given } = written?.metadata ?? named;
    if (!name) throw new InputError('name: it is required');
    const definitions = await this.reader.definitions(estate.name);
    // An API that the estate no longer has can still have files in Git.
    const namespaced =
      definitions.find(({ id }) => id === api.id)?.namespaced ?? Boolean(given);
    // A composite that is requested in place of its claim has no namespace, whatever it says.
    const isComposite =
      written?.kind === api.compositeKind &&
      api.compositeKind !== api.kind &&
      written !== undefined;
    const namespace = (namespaced && !isComposite && given) || undefined;
    // Where there are claims, an instance without a namespace is a composite.
    const kind = namespaced && !namespace ? api.compositeKind : api.kind;
    if (!kind) throw new InputError('namespace: it is required');
    return subjectOf(
      { group: api.group, kind, namespace, name },
      estate,
      platform,
    );
  }

  async source(query: RequestSourceQuery): Promise<RequestSource> {
    const subject = await this.identify(query);
    try {
      const { file, manifest } = await this.#drafter(query, subject).readable(
        await this.reader.definitions(query.estate),
      );
      const { path, url, revision } = file;
      return {
        path,
        url,
        revision,
        request: manifest.request,
        manifest: manifest.text,
      };
    } catch (error) {
      const { code, message } = this.#failure(error);
      if (code === 'not-found') throw new NotFoundError(message);
      throw code === 'host'
        ? new ServiceUnavailableError(message)
        : new ConflictError(message);
    }
  }

  /**
   * @param publishing - Reads the repository with the credentials that will open the pull request.
   * @param identified - The result of `identify`, if the caller already has it.
   */
  async plan(
    proposal: Proposal,
    access: Access,
    publishing?: Pick<PublishInput, 'token'>,
    identified?: InstanceFile,
  ): Promise<Plan> {
    // Read before the Git host is asked, so that a database outage meanwhile cannot fail a publish.
    const { statuses, platform } = await this.reader.state();
    const plan = await this.#plan(proposal, access, publishing, identified);
    const { result } = plan;
    const status = statuses.find(({ name }) => name === proposal.estate);
    if (!status || !result.subject) return plan;
    const reasons = [
      ...result.reasons,
      ...deliveryReasons(status, { ...proposal, ...result.subject }),
      ...(proposal.operation === 'create'
        ? folderReasons(
            result.subject,
            findEstate(this.settings, proposal.estate),
            platform,
            status,
          )
        : []),
    ];
    return { ...plan, result: { ...result, reasons } };
  }

  async #plan(
    proposal: Proposal,
    access: Access,
    publishing?: Pick<PublishInput, 'token'>,
    identified?: InstanceFile,
  ): Promise<Plan> {
    const { operation, api, estate, request, overrideReason } = proposal;
    if (operation !== 'delete' && request === undefined)
      throw new InputError('request: it is required');
    if (operation === 'edit' && !proposal.revision)
      throw new InputError(
        'revision: an edit needs the revision of the file that it is based on',
      );
    const drafter = (subject: InstanceFile) =>
      this.#drafter(proposal, subject, publishing);
    const prepare = (previous?: unknown) =>
      this.requests.prepare(
        { api, estate, request, overrideReason },
        access,
        previous,
      );

    if (operation === 'create') {
      const { prepared, override } = await prepare();
      const plan = {
        result: { ...prepared, files: [] },
        changes: [],
        override,
      };
      const { subject, target, manifest } = prepared;
      if (!subject || !target || !manifest) return plan;
      const { group } = findApi(await this.reader.platform(), api);
      return this.#withDraft(plan, () =>
        drafter({ ...subject, group }).create(manifest),
      );
    }

    const subject = identified ?? (await this.identify(proposal));
    if (operation === 'delete')
      return this.#withDraft(await this.#deletion(proposal, subject), () =>
        drafter(subject).delete(proposal),
      );

    const wanted = readRequest(request);
    let source: Source;
    try {
      source = await drafter(subject).readable(
        await this.reader.definitions(proposal.estate),
      );
    } catch (error) {
      // The file could not be read. The requester still gets the manifest, if it passes the preflight.
      const { prepared, override } = await prepare(wanted);
      const reasons = [...prepared.reasons, NOT_COMPARED];
      return {
        result: {
          ...prepared,
          reasons,
          files: [],
          failure: this.#failure(error),
        },
        changes: [],
        override,
      };
    }
    const { prepared, override } = await prepare(source.manifest.request);
    const plan = { result: { ...prepared, files: [] }, changes: [], override };
    if (!prepared.allowed) return plan;
    const [from, to] = [source.manifest.request, wanted].map(one =>
      objectSchema.parse(one),
    );
    const isMetadataOnly =
      fingerprint({ ...from, metadata: to.metadata }) === fingerprint(to);
    return this.#withDraft({ ...plan, isMetadataOnly }, async () =>
      drafter(subject).edit(source, to, proposal),
    );
  }

  /** No preflight runs, so that nothing about the API can prevent a delete. */
  async #deletion(
    { api, estate }: Proposal,
    { kind, namespace, name, file }: InstanceFile,
  ): Promise<Plan> {
    const instance = await this.instances.find({
      api,
      estate,
      namespace,
      name,
    });
    const result = {
      allowed: true,
      reasons: [],
      api,
      subject: { kind, namespace, name, file },
      target: this.requests.targetOf(estate),
      files: [],
      composed: instance && fatesOf(instance.nodes),
    };
    return { result, changes: [] };
  }

  async #withDraft(
    plan: Plan,
    draft: () => Promise<GitChanges>,
  ): Promise<Plan> {
    const { result } = plan;
    try {
      const { changes, files, manifest } = await draft();
      const subject = result.subject && {
        ...result.subject,
        file: changes[0]?.path ?? result.subject.file,
      };
      const unchanged = changes.length === 0 || undefined;
      return {
        ...plan,
        changes,
        result: { ...result, subject, files, manifest, unchanged },
      };
    } catch (error) {
      return { ...plan, result: { ...result, failure: this.#failure(error) } };
    }
  }

  #drafter(
    named: Named,
    subject: InstanceFile,
    publishing?: Pick<PublishInput, 'token'>,
  ): Drafter {
    const estate = findEstate(this.settings, named.estate);
    const repository = repositoryOf(estate, this.hosts, publishing);
    const folder = new RequestFolder(repository, subject);
    return new Drafter(folder, subject, this.settings.redact);
  }

  #failure(error: unknown) {
    const { code, message } = asFailure(error);
    return { code, message: this.settings.redact(message) };
  }
}
