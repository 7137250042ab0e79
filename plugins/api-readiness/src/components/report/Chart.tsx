import type {
  Figures,
  Report,
} from 'backstage-plugin-api-readiness-common/internal';
import common from '../common/common.module.css';
import type { Tone } from '../common/Pill';
import styles from './chart.module.css';
import { formatDay, formatDays } from './days';

export type Steps = NonNullable<Report['series']>;

interface Series {
  label: string;
  tone: Tone;
  /** Undefined is a gap. */
  of(figures: Figures): number | undefined;
}

export interface ChartSpec {
  title: string;
  shape: 'bars' | 'lines';
  series: Series[];
  format(value: number): string;
}

type Values = (number | undefined)[];

// A step is one unit wide, and the plot is 100 high.
const HEIGHT = 100;
/** So that a minute's block still shows in a day's bar. */
const MIN_BAR = 2;

const sum = (values: Values) =>
  values.reduce<number>((total, value) => total + (value ?? 0), 0);

/** One step's stack. Its foot is drawn if anything was seen, which tells zero from a gap. */
function Bar({
  x,
  heights,
  series,
}: {
  x: number;
  heights: Values;
  series: Series[];
}): JSX.Element {
  const drawn = heights.map(height => height && Math.max(height, MIN_BAR));
  return (
    <>
      {heights.some(height => height !== undefined) && (
        <rect
          data-tone="plain"
          x={x + 0.1}
          width={0.8}
          y={HEIGHT}
          height={MIN_BAR}
        />
      )}
      {drawn.map((height, index) =>
        height ? (
          <rect
            key={index}
            data-tone={series[index].tone}
            x={x + 0.1}
            width={0.8}
            y={HEIGHT - sum(drawn.slice(0, index + 1))}
            height={height}
          />
        ) : null,
      )}
    </>
  );
}

/** The line breaks at a gap. Each point is a dot too, so that one between two gaps shows. */
function Line({ heights, tone }: { heights: Values; tone: Tone }): JSX.Element {
  const path = (segment: (point: string, x: number) => string) =>
    heights
      .map((height, x) =>
        height === undefined ? '' : segment(`${x + 0.5} ${HEIGHT - height}`, x),
      )
      .join('');
  return (
    <g data-tone={tone}>
      <path
        d={path(
          (point, x) => (heights[x - 1] === undefined ? 'M' : 'L') + point,
        )}
      />
      <path className={styles.dots} d={path(point => `M${point}h0`)} />
    </g>
  );
}

export function Chart({
  spec: { title, shape, series, format },
  steps,
}: {
  spec: ChartSpec;
  steps: Steps;
}): JSX.Element | null {
  const values = steps.map(({ figures }) =>
    series.map(({ of }) => of(figures)),
  );
  const seen = values.filter(step => step.some(value => value !== undefined));
  if (seen.length === 0) return null;
  const top = Math.max(
    ...seen.flatMap(step =>
      shape === 'bars' ? sum(step) : step.map(value => value ?? 0),
    ),
  );
  const heights = values.map(step =>
    step.map(value => value && (value / top) * HEIGHT),
  );
  const describe = (step: Values) =>
    step
      .flatMap((value, index) =>
        value === undefined ? [] : `${series[index].label} ${format(value)}`,
      )
      .join(', ') || 'no data';
  const gaps = steps.length - seen.length;
  const summary = [
    `${title}, in ${steps.length} steps${gaps > 0 ? `, ${gaps} without data` : ''}`,
    `Highest: ${format(top)}`,
    `Latest: ${describe(seen[seen.length - 1])}`,
    'The table "Over time" has each figure.',
  ].join('. ');
  return (
    <div className={styles.chart}>
      <div className={`${styles.ends} ${common.small}`} aria-hidden>
        <span>{format(top)}</span>
        <span className={common.inline}>
          {series.map(({ label, tone }) => (
            <span key={label} className={styles.key} data-tone={tone}>
              {label}
            </span>
          ))}
        </span>
      </div>
      <svg
        role="img"
        aria-label={summary}
        viewBox={`0 0 ${steps.length} ${HEIGHT}`}
        preserveAspectRatio="none"
      >
        {shape === 'bars'
          ? heights.map((step, x) => (
              <Bar key={x} x={x} heights={step} series={series} />
            ))
          : series.map(({ label, tone }, index) => (
              <Line
                key={label}
                tone={tone}
                heights={heights.map(step => step[index])}
              />
            ))}
        {steps.map((step, x) => (
          <rect key={x} className={styles.step} x={x} width={1} height={HEIGHT}>
            <title>{`${formatDays(step)}: ${describe(values[x])}`}</title>
          </rect>
        ))}
      </svg>
      <div className={`${styles.ends} ${common.small}`} aria-hidden>
        <span>{formatDay(steps[0].from)}</span>
        <span>{formatDay(steps[steps.length - 1].until)}</span>
      </div>
    </div>
  );
}
