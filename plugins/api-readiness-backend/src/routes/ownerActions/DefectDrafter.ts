import { InputError, NotFoundError } from '@backstage/errors';
import {
  containsLoosely,
  reportIncidents,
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
    if (failure && !incident) return this.#ofFailure(failure, access);
    if (failure || !incident)
      throw new InputError('Give either a failure or an incident');
    const { platform, statuses } = await this.reader.state();
    const found = reportIncidents(statuses).find(({ id }) => id === incident);
    if (!found)
      throw new NotFoundError('No incident has this id. It may have ended');
    // An incident may span several owners' APIs, so limit the draft to the caller's own.
    const draft = await this.#ofIncident(found, access);
    const { owned } = apisByOwnership(platform, access);
    const apis = draft.apis.filter(id => owned.includes(id));
    return apis.length > 0 ? { ...draft, apis } : draft;
  }

  async #ofFailure(id: string, access: Access): Promise<DefectDraft> {
    const { draftDefect } = await this.evidence.export(id, access);
    return exportedSchema.parse(parseYaml(draftDefect).documents[0].value)[0];
  }

  async #ofIncident(
    { id, estate, apis, cause, causeId, since, details = [] }: Incident,
    access: Access,
  ): Promise<DefectDraft> {
    const errors = details.map(({ error, summary }) => error ?? summary);
    const { items } = await this.evidence.list(
      { estate, state: 'ongoing', limit: 500 },
      access.readableRows(),
    );
    const sample = items.find(
      ({ api, message, summary }) =>
        apis.includes(api) && errors.includes(message ?? summary),
    );
    const { signature } = sample
      ? await this.#ofFailure(sample.id, access)
      : { signature: undefined };
    const date = since?.slice(0, 10);
    return {
      id: `${causeId}-${id.slice(0, 6)}`.toLowerCase().replace(/\W+/g, '-'),
      apis,
      title: this.mask(cause),
      effect: 'notice',
      // Use the signature only if every error in the incident contains it.
      signature:
        signature && errors.every(error => containsLoosely(error, signature))
          ? signature
          : undefined,
      date,
      estates: [estate],
    };
  }
}
