import type {
  Defect,
  Narrowing,
  OpenCriterion,
  PlatformRecord,
  ReviewType,
} from 'backstage-plugin-api-readiness-common';
import type { Platform, PlatformApi } from '../../repository/types';
import { fingerprint } from '../../util/json/fingerprint';
import { unique } from '../../util/json/values';
import { criterionKeys } from '../evidence/proofs';

/** Something in Git that an owner can review. @public */
export interface ReviewSubject {
  id: string;
  /** The short id if `id` is qualified by its repository, and otherwise the qualified one. Earlier reviews may be under it. */
  otherId?: string;
  type: ReviewType;
  title: string;
  apis: PlatformApi[];
  record?: PlatformRecord;
  /** Reviews store this, so its keys and wording are a stored format. */
  content: Record<string, string>;
  contentHash: string;
  entry?: Narrowing | Defect;
  criterion?: OpenCriterion;
}

type Fields = Record<string, string | number | undefined>;

const PARKED =
  /\b(?:parked|on[ -]hold|blocked|paused|deferred|stalled|waiting)\b/i;
const bullets = (lines: string[] = []) =>
  lines.map(line => `- ${line}`).join('\n');

function decisionsIn(platform: Platform, recordKey = ''): string {
  return (platform.inlineDecisions.get(recordKey) ?? [])
    .toSorted((a, b) => (a.date ?? '').localeCompare(b.date ?? ''))
    .map(
      ({ date, passage }) =>
        `${date && !passage.includes(date) ? `${date} ` : ''}${passage.replace(/\s+/g, ' ')}`,
    )
    .join('\n');
}

function narrowingFields(entry: Narrowing, defects: Defect[]): Fields {
  const {
    title,
    rule,
    summary,
    quote,
    status,
    because,
    rejected,
    exposes,
    revisit,
    reviewEveryDays,
    date,
  } = entry;
  const defect = defects.find(({ id }) => id === because);
  return {
    title,
    rule,
    summary,
    quote,
    because: defect?.title ?? because,
    defectStatus:
      because &&
      (defect ? (defect.upstream?.status ?? 'not-filed') : 'removed'),
    rejected: bullets(rejected),
    exposes:
      exposes && [exposes.resource, exposes.group].filter(Boolean).join('.'),
    status,
    revisit,
    date,
    reviewEveryDays,
  };
}

function defectFields(entry: Defect): Fields {
  const {
    title,
    explanation,
    quote,
    vendor,
    effect,
    evidence,
    signature,
    when,
    fixedIn,
    upstream,
    date,
    reviewEveryDays,
  } = entry;
  return {
    title,
    explanation,
    quote,
    vendor,
    effect,
    evidence,
    signature,
    when,
    estates: entry.estates?.join(', '),
    until: entry.until,
    fixedIn:
      fixedIn &&
      `${fixedIn.package}${fixedIn.affected ? ', in all but' : ''}\n${fixedIn.since ? `since ${fixedIn.since}` : bullets(fixedIn.versions ?? fixedIn.affected)}`,
    upstream:
      upstream && [upstream.status, upstream.url].filter(Boolean).join(' '),
    date,
    reviewEveryDays,
  };
}

function listSubjects(platform: Platform): ReviewSubject[] {
  const records = new Map(platform.records.map(record => [record.key, record]));
  const apis = new Map(platform.apis.map(api => [api.id, api]));
  const defects = platform.apis.flatMap(api => api.knowledge.defects);

  function subject(
    type: ReviewType,
    name: string,
    fields: Fields,
    parts: Pick<ReviewSubject, 'apis' | 'record' | 'entry' | 'criterion'>,
  ): ReviewSubject {
    const content = Object.fromEntries(
      Object.entries(fields).flatMap(([key, value]) =>
        value ? [[key, String(value)]] : [],
      ),
    );
    return {
      id: `${type}:${name}`,
      type,
      title: content.title,
      content,
      contentHash: parts.criterion?.textHash ?? fingerprint(content),
      ...parts,
    };
  }

  // An entry is listed under each of its APIs, and is one subject.
  function entries<T extends Narrowing | Defect>(
    type: ReviewType,
    entriesOf: (api: PlatformApi) => T[],
    fieldsOf: (entry: T, api: PlatformApi) => Fields,
  ): ReviewSubject[] {
    const listed = platform.apis.flatMap(api =>
      entriesOf(api).map(entry => ({ api, entry })),
    );
    return [
      ...Map.groupBy(listed, ({ entry }) => JSON.stringify(entry)).values(),
    ].map(group => {
      const [{ api, entry }] = group;
      const fields = {
        ...fieldsOf(entry, api),
        apis: group.map(member => member.api.kind).join(', '),
        decisions: decisionsIn(platform, entry.recordKey),
      };
      return subject(type, entry.id, fields, {
        apis: group.map(member => member.api),
        record: records.get(entry.recordKey ?? ''),
        entry,
      });
    });
  }

  function ofRecord(
    type: ReviewType,
    record: PlatformRecord,
    fields: Fields,
  ): ReviewSubject {
    return subject(
      type,
      record.id,
      { title: record.title, ...fields },
      { apis: record.apis.flatMap(id => apis.get(id) ?? []), record },
    );
  }

  const subjects = [
    ...entries(
      'narrowing',
      api => api.knowledge.narrowings,
      (entry, api) =>
        narrowingFields(entry, [...api.knowledge.defects, ...defects]),
    ),
    ...entries('defect', api => api.knowledge.defects, defectFields),
    ...platform.apis.flatMap(api =>
      api.knowledge.openCriteria
        .filter(criterion => criterion.provable)
        .map(criterion =>
          subject(
            'criterion',
            `${criterion.record}/${criterion.number}`,
            { title: criterion.text },
            {
              apis: [api],
              record: records.get(criterion.recordKey),
              criterion,
            },
          ),
        ),
    ),
    ...platform.records.flatMap(record => {
      if (record.type === 'decision')
        return record.status === 'proposed'
          ? ofRecord('decision', record, {
              date: record.date,
              body: record.body,
            })
          : [];
      if (
        record.stage !== 'open' ||
        ![record.status, ...record.labels].some(word => PARKED.test(word))
      )
        return [];
      return ofRecord('task', record, {
        status: record.status,
        resumeSteps: record.resumeSteps
          .map((step, index) => `${index + 1}. ${step}`)
          .join('\n'),
        openCriteria: bullets(
          record.criteria.filter(({ done }) => !done).map(({ text }) => text),
        ),
        decisions: decisionsIn(platform, record.key),
      });
    }),
  ];
  // Ids leave out the path, so that reviews follow a file that moves. Two repositories may therefore use the same id.
  return [...Map.groupBy(subjects, ({ id }) => id).values()].flatMap(sameId =>
    sameId.map(one => {
      const long = `${one.id}@${fingerprint([one.record?.key, one.apis[0]?.id]).slice(0, 8)}`;
      return sameId.length === 1
        ? { ...one, otherId: long }
        : { ...one, id: long, otherId: one.id };
    }),
  );
}

const cache = new WeakMap<Platform, ReviewSubject[]>();

/** What the reviews and the proofs of these subjects are stored under. @public */
export const storedKeysOf = (
  subjects: ReviewSubject[],
): { reviews: string[]; proofs: string[] } => ({
  reviews: unique(subjects.flatMap(({ id, otherId = id }) => [id, otherId])),
  proofs: unique(
    subjects.flatMap(({ criterion, apis }) =>
      criterion ? criterionKeys(criterion, apis[0].id) : [],
    ),
  ),
});

/** The same list for as long as the platform is the same. @public */
export function subjectsOf(platform: Platform): ReviewSubject[] {
  const subjects = cache.get(platform) ?? listSubjects(platform);
  cache.set(platform, subjects);
  return subjects;
}
