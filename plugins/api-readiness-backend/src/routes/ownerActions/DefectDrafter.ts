import { InputError, NotFoundError } from '@backstage/errors';
import {
  errorPattern,
  fingerprint,
  hasSignature,
  reportIncidents,
  type Platform,
  type Redactor,
} from 'api-readiness-engine';
import {
  defectDraftSchema,
  parseYaml,
  type DefectDraft,
  type DefectDraftQuery,
  type Incident,
} from 'backstage-plugin-api-readiness-common/internal';
import { z } from 'zod';
import type { Access } from '../../permissions/Access';
import type { ReadinessReader } from '../../state/ReadinessReader';
import type { EvidenceService } from '../evidence/EvidenceService';
import { apisByOwnership } from './authors';

const exportedSchema = z.tuple([z.object(defectDraftSchema.shape)]);

/** The draft with an id that no defect has. A cause may have been recorded before, for other APIs or another period. */
function withFreeId(draft: DefectDraft, { apis }: Platform): DefectDraft {
  const taken = new Set(
    apis.flatMap(api => api.registeredDefects.map(({ id }) => id)),
  );
  let { id } = draft;
  for (let count = 2; taken.has(id); count++) id = `${draft.id}-${count}`;
  return { ...draft, id };
}

/** Drafts a defect from the evidence export, so the draft is masked and shows only what the caller may read. */
export class DefectDrafter {
  constructor(
    private readonly reader: ReadinessReader,
    private readonly evidence: EvidenceService,
    private readonly mask: Redactor,
  ) {}

  async draft(
    { failure, incident }: DefectDraftQuery,
    access: Access,
  ): Promise<DefectDraft> {
    const { platform, statuses } = await this.reader.state();
    if (failure && !incident)
      return withFreeId(await this.#ofFailure(failure, access), platform);
    if (failure || !incident)
      throw new InputError('Give either a failure or an incident');
    const found = reportIncidents(statuses).find(({ id }) => id === incident);
    if (!found)
      throw new NotFoundError('No incident has this id. It may have ended');
    // An incident may span several owners' APIs, so limit the draft to the caller's own.
    const { owned } = apisByOwnership(platform, access);
    const apis = found.apis.filter(id => owned.includes(id));
    return withFreeId(
      await this.#ofIncident(
        apis.length > 0 ? { ...found, apis } : found,
        access,
      ),
      platform,
    );
  }

  async #ofFailure(id: string, access: Access): Promise<DefectDraft> {
    const { draftDefect } = await this.evidence.export(id, access);
    return exportedSchema.parse(parseYaml(draftDefect).documents[0].value)[0];
  }

  async #ofIncident(
    { id, estate, apis, cause, causeId, since, details = [] }: Incident,
    access: Access,
  ): Promise<DefectDraft> {
    const own = details.filter(({ api }) => api && apis.includes(api));
    const errors = (own.length > 0 ? own : details).map(
      ({ error, summary }) => error ?? summary,
    );
    // A failure keeps its first error, and each retry has a new request id.
    const patterns = errors.map(error => errorPattern(error));
    const { items } = await this.evidence.list(
      { estate, api: own.at(0)?.api ?? apis[0], state: 'ongoing', limit: 500 },
      access.readableRows(),
    );
    const sample = items.find(({ message, summary }) =>
      patterns.includes(errorPattern(message ?? summary)),
    );
    const { signature } = sample
      ? await this.#ofFailure(sample.id, access)
      : { signature: undefined };
    const date = since?.slice(0, 10);
    return {
      // Each owner's pull request gets its own id, even while another's is still open.
      id: `${causeId}-${fingerprint([id, apis]).slice(0, 6)}`
        .toLowerCase()
        .replace(/\W+/g, '-'),
      apis,
      title: this.mask(cause),
      effect: 'notice',
      // Use the signature only if every error in the incident contains it.
      signature:
        signature && errors.every(error => hasSignature(error, signature))
          ? signature
          : undefined,
      date,
      estates: [estate],
    };
  }
}
