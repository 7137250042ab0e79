import type { Figures } from 'backstage-plugin-api-readiness-common/internal';
import { memo } from 'react';
import common from '../common/common.module.css';
import { MEASURE_IDS, MEASURES, type Measure } from './measures';
import styles from './report.module.css';

export interface Compared {
  current: Figures;
  previous?: Figures;
}

function Change({
  measure: { format, better },
  value,
  before,
}: {
  measure: Measure;
  value?: number;
  before: number;
}): JSX.Element {
  const was = format(before);
  if (value === undefined) return <div className={common.small}>was {was}</div>;
  if (format(value) === was)
    return <div className={common.small}>as before</div>;
  const hasRisen = value > before;
  const trend =
    better && (hasRisen === (better === 'higher') ? 'better' : 'worse');
  return (
    <div className={`${common.small} ${styles.change}`} data-trend={trend}>
      <span aria-hidden>{hasRisen ? '▲' : '▼'} </span>
      {trend && <span className={common.hidden}>{trend}: </span>}
      was {was}
    </div>
  );
}

const knownTime = ({ time }: Compared['current']) =>
  time.requestable + time.blocked;

/** A figure, what qualifies it, and what it was in the period before. */
export function Figure({
  measure,
  current,
  previous,
}: Compared & { measure: Measure }): JSX.Element {
  const value = measure.of(current);
  // A day of the period before says nothing against a whole period.
  const isComparable =
    previous && knownTime(previous) >= knownTime(current) / 2;
  const before = isComparable ? measure.of(previous) : undefined;
  const note = measure.note?.(current);
  return (
    <>
      {value === undefined ? (
        <div className={common.muted}>No data</div>
      ) : (
        <div className={styles.value}>{measure.format(value)}</div>
      )}{' '}
      {note && <div className={common.small}>{note}</div>}{' '}
      {before !== undefined && (
        <Change measure={measure} value={value} before={before} />
      )}
    </>
  );
}

/** Memoised, so that sorting a long table only moves its rows. */
export const FigureCells = memo(({ current, previous }: Compared) => {
  return (
    <>
      {MEASURE_IDS.map(id => (
        <td key={id} className={styles.cell}>
          <Figure
            measure={MEASURES[id]}
            current={current}
            previous={previous}
          />
        </td>
      ))}
    </>
  );
});
