import type { EstateAssessment, EstateStatus } from 'api-readiness-engine';
import type { TrackRecord } from 'backstage-plugin-api-readiness-common/internal';
import { rowsOf, type Piece, type PieceRows } from '../state/assessmentRows';

/** Cuts one estate's assessments into rows. It serialises only the parts that are other objects than the last time. */
export class AssessmentCutter {
  #known = new Map<string, { from: unknown[]; rows: PieceRows }>();

  constructor(
    private readonly source: EstateStatus['source'],
    private readonly hide: (piece: Piece) => Piece,
  ) {}

  cut(
    assessment: EstateAssessment | undefined,
    recordOf: (api: string) => TrackRecord | undefined,
  ): PieceRows[] {
    if (!assessment) return [];
    const { apis, verdictBases, judgedAt, observedAt, ...others } = assessment;
    // A live estate's `observedAt` advances with every reading, so its heartbeat holds it.
    const fields = this.source === 'live' ? others : { ...others, observedAt };
    const before = this.#known;
    const known: typeof before = new Map();
    const put = (key: string, from: unknown[], piece: () => Piece) => {
      const last = before.get(key);
      known.set(
        key,
        last?.from.every((part, index) => part === from[index])
          ? last
          : { from, rows: rowsOf(this.hide(piece())) },
      );
    };
    for (const [name, value] of Object.entries(fields))
      if (value !== undefined)
        put(` ${name}`, [value], () => ({ [name]: value }));
    for (const api of Object.keys(apis)) {
      const [readiness, basis] = [apis[api], verdictBases[api]];
      const record = recordOf(api);
      put(api, [readiness, basis, record], () => ({
        api,
        readiness: record ? { ...readiness, record } : readiness,
        basis,
      }));
    }
    this.#known = known;
    return [...known.values()].map(({ rows }) => rows);
  }
}
