import {
  decisionStatusSchema,
  type PlatformRecord,
} from 'backstage-plugin-api-readiness-common/internal';
import { uniqueBy } from '../util/json/values';
import { standingCautions, type CautionRulings } from './links/cautions';
import {
  createLinker,
  type LinkRulings,
  type RecordLinks,
} from './links/linkRecords';
import type { LinkableApi } from './links/terms';
import type { ParsedRecord } from './records/types';
import type { ParsedRegister } from './register/parse';
import { selectApis, selectRecord } from './register/selectors';
import type { ApiKnowledge } from './types';

/** What the registers say of one record. */
interface Registration extends LinkRulings, CautionRulings {
  /** True if a defect or a narrowing names the record. That entry replaces the claims in its prose. */
  isCovered: boolean;
  proofs: { criterion: number; api: string }[];
}

type KnowledgeOf = (apiId: string) => ApiKnowledge;

function addRegisters(
  registers: ParsedRegister[],
  apis: LinkableApi[],
  records: ParsedRecord[],
  knowledgeOf: KnowledgeOf,
) {
  const registrations = new Map<ParsedRecord, Registration>(
    records.map(record => [
      record,
      {
        named: [],
        added: [],
        removed: [],
        cautions: [],
        defects: [],
        isCovered: false,
        proofs: [],
      },
    ]),
  );
  for (const { entries, location } of registers) {
    const resolve = (
      selectors: string[],
      recordId: string | undefined,
      list: keyof LinkRulings = 'named',
    ) => {
      const ids = selectors.flatMap(selector =>
        selectApis(apis, selector).map(api => api.id),
      );
      const record =
        recordId === undefined
          ? undefined
          : selectRecord(records, recordId, location.repository);
      const registration = record && registrations.get(record);
      registration?.[list].push(...ids);
      return { ids: [...new Set(ids)], record, registration };
    };
    for (const list of ['defects', 'narrowings'] as const) {
      for (const { apis: selectors, ...fields } of entries[list]) {
        const { ids, record, registration } = resolve(selectors, fields.record);
        if (registration) registration.isCovered = true;
        if ('effect' in fields)
          registration?.defects.push(...ids.map(api => ({ api, ...fields })));
        const shown = {
          ...fields,
          source: 'register' as const,
          record: record?.id ?? fields.record,
          recordKey: record?.key,
        };
        for (const id of ids) knowledgeOf(id)[list].push(shown);
      }
    }
    for (const { api, record, linked = true } of entries.links ?? [])
      resolve([api], record, linked ? 'added' : 'removed');
    for (const caution of entries.cautions ?? [])
      resolve([], caution.record).registration?.cautions.push(caution);
    for (const proof of entries.proofs) {
      const { ids, registration } = resolve([proof.api], proof.record);
      registration?.proofs.push(
        ...ids.map(api => ({ criterion: proof.criterion, api })),
      );
    }
  }
  return registrations;
}

/** Assigns each criterion, decision and claim of a record to its API, and returns the APIs that got any. */
function addRecord(
  record: ParsedRecord,
  links: RecordLinks,
  registration: Registration,
  knowledgeOf: KnowledgeOf,
): Set<string> {
  const about = new Set(links.main);
  const give = (ids: string[], add: (knowledge: ApiKnowledge) => void) => {
    for (const id of ids) {
      add(knowledgeOf(id));
      about.add(id);
    }
  };
  const origin = { record: record.id, recordKey: record.key };
  if (record.stage === 'archived' || record.stage === 'draft') return about;

  for (const { done, ...criterion } of record.stage === 'open'
    ? record.criteria
    : []) {
    const { number, text } = criterion;
    const provers = registration.proofs
      .filter(proof => proof.criterion === number)
      .map(proof => proof.api);
    give(
      provers.length > 0 ? [...new Set(provers)] : links.ownersOf(text),
      knowledge => {
        knowledge.criteria.total += 1;
        if (done) knowledge.criteria.done += 1;
        else
          knowledge.openCriteria.push({
            ...origin,
            ...criterion,
            provable: provers.length > 0,
            provenOn: [],
          });
      },
    );
  }
  if (record.type === 'decision') {
    const status = decisionStatusSchema.parse(record.status);
    give(links.main, knowledge =>
      knowledge.decisions.push({
        ...origin,
        date: record.date,
        summary: record.title,
        status,
      }),
    );
  }
  for (const { passage, ...decision } of record.decisions) {
    give(links.ownersOf(passage), knowledge =>
      knowledge.decisions.push({ ...origin, ...decision }),
    );
  }
  const claims = (registration.isCovered ? [] : record.claims).flatMap(claim =>
    links.ownersOf(claim.passage).map(id => ({ ...claim, id })),
  );
  for (const { id, type, quote } of uniqueBy(
    claims,
    claim => `${claim.type} ${claim.id}`,
  )) {
    const shown = {
      ...origin,
      id: `${record.id}-${type}`.toLowerCase(),
      source: 'text' as const,
      title: record.title,
      quote,
    };
    give([id], knowledge =>
      (type === 'defect' ? knowledge.defects : knowledge.narrowings).push(
        shown,
      ),
    );
  }
  return about;
}

/** Links records and register entries to the APIs that they are about. */
export function* gatherKnowledge(
  apis: LinkableApi[],
  parsed: ParsedRecord[],
  registers: ParsedRegister[],
): Generator<void, { knowledgeOf: KnowledgeOf; records: PlatformRecord[] }> {
  const byApi = new Map<string, ApiKnowledge>();
  const knowledgeOf: KnowledgeOf = id => {
    const knowledge = byApi.get(id) ?? {
      criteria: { done: 0, total: 0 },
      openCriteria: [],
      decisions: [],
      defects: [],
      narrowings: [],
      cautions: [],
      records: [],
    };
    byApi.set(id, knowledge);
    return knowledge;
  };

  const link = yield* createLinker(apis);
  const closed = new Set(
    parsed
      .filter(({ stage }) => stage === 'closed')
      .map(({ id }) => id.toLowerCase()),
  );
  const records: PlatformRecord[] = [];
  for (const [record, registration] of addRegisters(
    registers,
    apis,
    parsed,
    knowledgeOf,
  )) {
    const links = link(record, registration);
    const about = addRecord(record, links, registration, knowledgeOf);
    const { references, decisions, claims, cautions, category, ...shown } =
      record;
    const { key, id, type, title, status, stage } = record;
    for (const { api, ...caution } of standingCautions(
      record,
      links,
      registration,
      closed,
    )) {
      knowledgeOf(api).cautions?.push({
        record: id,
        recordKey: key,
        ...caution,
      });
      about.add(api);
    }
    const related = links.all.filter(api => !about.has(api));
    for (const api of [...about, ...related]) {
      knowledgeOf(api).records.push({
        key,
        id,
        type,
        title,
        status,
        stage,
        relation: about.has(api) ? 'about' : 'related',
        ...links.explain(api),
      });
    }
    records.push({ ...shown, apis: [...about], relatedApis: related });
    yield;
  }
  for (const { decisions } of byApi.values())
    decisions.sort((a, b) => (a.date ?? '').localeCompare(b.date ?? ''));
  return { knowledgeOf, records };
}
