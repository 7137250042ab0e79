import {
  describeChange,
  type SetupChange,
} from 'backstage-plugin-api-readiness-common/internal';
import { formatTimestamp } from '../common/Age';
import { isGap, percentOf, type Axis, type Stretch } from './stretches';
import styles from './timeline.module.css';

interface TrackProps {
  axis: Axis;
  stretches: Stretch[];
  changes: SetupChange[];
  linked?: SetupChange;
}

/** One lane's bar, under the marks of its changes. Each stretch has a minimum width, so that short ones stay visible. */
export function Track({
  axis,
  stretches,
  changes,
  linked,
}: TrackProps): JSX.Element {
  const gaps = stretches.filter(isGap).length;
  // Minimum widths add up to at most 10% of the axis for gaps and 10% for verdicts, so positions stay about right.
  const minWidthOf = (stretch: Stretch) =>
    `min(8px, ${10 / (isGap(stretch) ? gaps : stretches.length - gaps)}%)`;
  return (
    <div className={styles.track} aria-hidden>
      <span style={{ flexGrow: percentOf(stretches[0].from, axis) }} />
      {stretches.map((stretch, index) => (
        <span
          key={index}
          className={styles.span}
          data-verdict={stretch.verdict}
          style={{
            flexGrow:
              percentOf(stretch.until, axis) - percentOf(stretch.from, axis),
            minWidth: minWidthOf(stretch),
          }}
          title={`${stretch.label}, from ${formatTimestamp(stretch.from)}. ${stretch.reason ?? ''}`}
        >
          <span>{stretch.label}</span>
        </span>
      ))}
      {changes
        .filter(({ at }) => at >= axis.start)
        .map(change => (
          <span
            key={change.id}
            className={styles.mark}
            data-change={change.type}
            data-linked={change === linked || undefined}
            style={{ left: `${percentOf(change.at, axis)}%` }}
            title={`${describeChange(change)}, ${formatTimestamp(change.at)}`}
          />
        ))}
    </div>
  );
}
