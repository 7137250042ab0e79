// Whether a stored value has the shape that its readers rely on. A check that throws means no.
import {
  MARK,
  type ApiDefinition,
  type DayTotals,
  type ParsedRegister,
  type RepositoryContent,
  type SeenProof,
  type SeriesState,
  type StoredReview,
} from 'api-readiness-engine';
import {
  apiTypeSchema,
  effectSchema,
  instanceStateSchema,
  verdictSchema,
  type Failure,
  type FindingDetail,
  type Instance,
  type SetupChange,
  type SourceError,
  type Span,
} from 'backstage-plugin-api-readiness-common/internal';
import type { Piece } from './assessmentRows';

const areTexts = (...values: unknown[]) =>
  values.every(value => typeof value === 'string');
const areLists = (...values: unknown[]) => values.every(Array.isArray);
const isObject = (value: unknown) =>
  typeof value === 'object' && value !== null;

export const areIds = (ids: string[]): boolean =>
  areLists(ids) && ids.every(id => areTexts(id));

export const isDefinition = ({
  id,
  type,
  group,
  kind,
  schema,
  servedSchemas,
}: ApiDefinition): boolean =>
  apiTypeSchema.options.includes(type) &&
  areTexts(id, group, kind) &&
  [schema, servedSchemas].every(isObject);

const areRegisters = (registers: ParsedRegister[]) =>
  registers.every(
    ({ entries: { apis, defects, narrowings, proofs } }) =>
      areLists(apis, narrowings, proofs) &&
      defects.every(({ effect }) => effectSchema.options.includes(effect)),
  );

/** Rejects a register whose kinds or rules were redacted, because its defects would no longer block anything. */
export const areGoodRegisters = (registers: ParsedRegister[]): boolean =>
  areRegisters(registers) &&
  registers
    .flatMap(({ entries: { apis, defects } }) => [
      ...apis.flatMap(({ kind, group }) => [kind, group]),
      ...defects.flatMap(defect => [
        defect.when,
        ...defect.apis,
        ...(defect.estates ?? []),
      ]),
    ])
    .every(name => !name?.includes(MARK));

export const isContent = (content: RepositoryContent): boolean =>
  areLists(
    content.compositions,
    content.pins,
    content.problems,
    content.registerMistakes,
  ) &&
  content.definitions.every(isDefinition) &&
  areRegisters(content.registers) &&
  content.records.every(
    ({ id, body, criteria }) => areTexts(id, body) && areLists(criteria),
  );

export const isSourceError = ({ message }: SourceError): boolean =>
  areTexts(message);

export const isPiece = (piece: Piece): boolean =>
  'api' in piece
    ? verdictSchema.options.includes(piece.readiness.verdict) &&
      areLists(piece.readiness.findings) &&
      [piece.readiness.instances, piece.basis].every(isObject)
    : areLists(piece.packages ?? [], piece.incidents ?? []);

export const isDetail = ({ summary }: FindingDetail): boolean =>
  areTexts(summary);

export const isInstance = ({ id, state, nodes }: Instance): boolean =>
  areTexts(id) &&
  instanceStateSchema.options.includes(state) &&
  areLists(nodes);

export const isFailure = ({
  id,
  summary,
  place,
  warnings,
  packages,
}: Failure): boolean =>
  areTexts(id, summary) && areLists(place, warnings, packages);

export const isSpan = ({ from, verdict, reason, packages }: Span): boolean =>
  verdictSchema.options.includes(verdict) &&
  areTexts(from, reason) &&
  areLists(packages);

export const isSetupChange = ({
  id,
  type,
  name,
  from,
  to,
  at,
}: SetupChange): boolean => areTexts(id, type, name, from, to, at);

export const isProof = ({
  criterion,
  ready,
  vouched,
  packages,
}: SeenProof): boolean =>
  areTexts(criterion) && areLists(ready, vouched, packages);

export const isReview = ({ subject, at, content }: StoredReview): boolean =>
  areTexts(subject, at) && isObject(content);

export const isDayTotals = ({ day, since, totals }: DayTotals): boolean =>
  Number.isFinite(Date.parse(day) + since) &&
  Object.values(totals).every(Number.isFinite);

export const isSeriesState = ({
  instances = {},
  incidents = {},
  worked = [],
  seconds = [],
}: Partial<SeriesState>): boolean =>
  areLists(worked, seconds) &&
  isObject(incidents) &&
  Object.values(instances).every(isObject);
