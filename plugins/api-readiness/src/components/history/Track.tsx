import {
  VERDICT_LABELS,
  type Span,
} from 'backstage-plugin-api-readiness-common/internal';
import { formatTimestamp } from '../common/Age';
import styles from './timeline.module.css';

export interface TrackProps {
  /** Newest first. */
  spans: Span[];
  /** Where a time lies on the axis, from 0 to 100. No time means now. */
  percent(time?: string): number;
}

const isGap = ({ verdict }: Span) => verdict === 'unknown';

/** The spans, oldest first. If the newest has ended, adds an `unknown` span up to now. */
function untilNow(spans: Span[]): Span[] {
  const [latest] = spans;
  const drawn = spans.toReversed();
  if (latest.until)
    drawn.push({
      ...latest,
      from: latest.until,
      until: undefined,
      verdict: 'unknown',
      reason: 'No backend is reading this estate.',
      packageChanges: [],
    });
  return drawn;
}

/** One lane's bar. Each span has a minimum width, so that short ones stay visible. */
export function Track({ spans, percent }: TrackProps): JSX.Element {
  const drawn = untilNow(spans);
  const gaps = drawn.filter(isGap).length;
  // Minimum widths add up to at most 10% of the axis for gaps and 10% for verdicts, so positions stay about right.
  const minWidthOf = (span: Span) =>
    `min(8px, ${10 / (isGap(span) ? gaps : drawn.length - gaps)}%)`;
  return (
    <div className={styles.track} aria-hidden>
      <span style={{ flexGrow: percent(drawn[0].from) }} />
      {drawn.map((span, index) => (
        <span
          key={index}
          className={styles.span}
          data-verdict={span.verdict}
          data-package-changed={span.packageChanges.length > 0 || undefined}
          style={{
            flexGrow: percent(span.until) - percent(span.from),
            minWidth: minWidthOf(span),
          }}
          title={`${VERDICT_LABELS[span.verdict]} from ${formatTimestamp(span.from)}. ${span.reason}`}
        >
          <span>{VERDICT_LABELS[span.verdict]}</span>
        </span>
      ))}
    </div>
  );
}
