// How an assessment is cut into rows, and put together again.
import type {
  Capped,
  EstateAssessment,
  PastCap,
  VerdictBasis,
} from 'api-readiness-engine';
import type {
  FindingDetail,
  Readiness,
} from 'backstage-plugin-api-readiness-common';
import { contentRow, type ContentRow } from './ContentStore';
import type { Heartbeat } from './RevisionStore';

export interface VerdictPiece {
  api: string;
  readiness: Readiness;
  basis: VerdictBasis;
}

/** An assessment without the times that its heartbeat holds. */
export type AssessmentContent = Omit<
  EstateAssessment,
  'observedAt' | 'judgedAt'
> & {
  /** A snapshot's. */
  observedAt?: string;
};

/** What one row holds: an API's verdict, or one of the assessment's other fields. */
export type Piece = VerdictPiece | Partial<AssessmentContent>;

/** In a row, `details` is empty and `ids` names their own rows, since there may be thousands. */
type StoredPastCap = PastCap & { ids?: string[] };

function mapPastCaps(
  piece: Piece,
  change: (pastCap: StoredPastCap) => StoredPastCap,
): Piece {
  const map = <T extends Capped>(one: T): T =>
    one.pastCap ? { ...one, pastCap: change(one.pastCap) } : one;
  if (!('api' in piece))
    return piece.incidents
      ? { ...piece, incidents: piece.incidents.map(map) }
      : piece;
  const findings = piece.readiness.findings.map(map);
  return { ...piece, readiness: { ...piece.readiness, findings } };
}

export interface PieceRows {
  row: ContentRow;
  /** The details past each cap. */
  details: ContentRow[];
}

export function rowsOf(piece: Piece): PieceRows {
  const details: ContentRow[][] = [];
  const stored = mapPastCaps(piece, pastCap => {
    const rows = pastCap.details.map(contentRow);
    details.push(rows);
    return { cap: pastCap.cap, details: [], ids: rows.map(({ id }) => id) };
  });
  return { row: contentRow(stored), details: details.flat() };
}

export function detailIdsOf(piece: Piece): string[] {
  const capped: { pastCap?: StoredPastCap; details?: unknown }[] =
    'api' in piece ? piece.readiness.findings : (piece.incidents ?? []);
  return capped.flatMap(({ pastCap }) => pastCap?.ids ?? []);
}

export const withDetails = (
  piece: Piece,
  details: ReadonlyMap<string, FindingDetail>,
): Piece =>
  mapPastCaps(piece, ({ cap, ids = [] }) => ({
    cap,
    details: ids.flatMap(id => details.get(id) ?? []),
  }));

/** Undefined if the estate has not been assessed. */
export function joinPieces(pieces: Piece[]): AssessmentContent | undefined {
  // Sorted, so that every replica gives the same answer.
  const verdicts = pieces
    .filter(piece => 'api' in piece)
    .sort((a, b) => (a.api < b.api ? -1 : 1));
  const fields: Partial<AssessmentContent> = Object.assign(
    {},
    ...pieces.filter(piece => !('api' in piece)),
  );
  const { packages, incidents = [] } = fields;
  // A plain object would get a new hidden class for each key, which takes milliseconds for 300.
  const apis: AssessmentContent['apis'] = Object.create(null);
  const verdictBases: Record<string, VerdictBasis> = Object.create(null);
  for (const { api, readiness, basis } of verdicts) {
    apis[api] = readiness;
    verdictBases[api] = basis;
  }
  return packages && { ...fields, packages, incidents, apis, verdictBases };
}

export function withHeartbeat(
  content: AssessmentContent | undefined,
  { seenAt, judgedAt }: Partial<Heartbeat> = {},
): EstateAssessment | undefined {
  const observedAt = content?.observedAt ?? seenAt;
  return content && observedAt
    ? { ...content, observedAt, ...(judgedAt && { judgedAt }) }
    : undefined;
}
