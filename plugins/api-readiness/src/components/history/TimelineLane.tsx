import { Link } from '@backstage/ui';
import {
  describeChange,
  describeLength,
  VERDICT_LABELS,
  type Lane,
  type SetupChange,
} from 'backstage-plugin-api-readiness-common/internal';
import { useState } from 'react';
import { Timestamp } from '../common/Age';
import common from '../common/common.module.css';
import { VerdictPill } from '../common/Pill';
import { Prose } from '../common/text';
import { isGap, stretchesOf, type Axis, type Stretch } from './stretches';
import styles from './timeline.module.css';
import { Track } from './Track';

const reveal = (element: HTMLElement | null) =>
  element?.scrollIntoView?.({ block: 'center' });

function Change({ change }: { change: SetupChange }): JSX.Element {
  const { type, at, after, url } = change;
  return (
    <>
      <span className={styles.mark} data-change={type} aria-hidden />
      {url ? (
        <Link href={url}>{describeChange(change)}</Link>
      ) : (
        describeChange(change)
      )}
      , {after && 'first seen '}
      <Timestamp time={at} />.
    </>
  );
}

function Summary({
  spans,
  gaps,
}: Pick<Lane, 'spans'> & { gaps: Stretch[] }): JSX.Element {
  const [latest] = spans;
  // An outage in the middle of a verdict does not restart it.
  const earlier = spans.findIndex(
    span => span.verdict !== latest.verdict && span.verdict !== 'unknown',
  );
  const run = earlier < 0 ? spans : spans.slice(0, earlier);
  const began = run.findLast(span => span.verdict === latest.verdict) ?? latest;
  const lengthOf = ({ from, until }: Stretch) =>
    Date.parse(until) - Date.parse(from);
  const [longest] = gaps.toSorted((a, b) => lengthOf(b) - lengthOf(a));
  return (
    <p className={common.small}>
      <strong>{VERDICT_LABELS[latest.verdict]}</strong> since{' '}
      {earlier < 0 && 'at least '}
      <Timestamp time={began.from} />
      {run.some(span => span.verdict !== latest.verdict) &&
        ', except while the estate could not be read'}
      {earlier >= 0 &&
        `; before that, ${VERDICT_LABELS[spans[earlier].verdict].toLowerCase()}`}
      .{' '}
      {latest.until && (
        <>
          Not read since <Timestamp time={latest.until} />.{' '}
        </>
      )}
      {longest &&
        `${gaps.length > 1 ? `${gaps.length} gaps, the longest` : 'One gap,'} of ${describeLength(longest.from, longest.until)}.`}
    </p>
  );
}

/** Verdicts, gaps and changes in one list, newest first. */
function Entries({
  lane,
  stretches,
}: {
  lane: Lane;
  stretches: Stretch[];
}): JSX.Element {
  const entries = [
    ...stretches.toReversed().map(stretch => {
      const { from, until, verdict, label, reason } = stretch;
      const isSpan = verdict !== 'unrecorded' && verdict !== 'omitted';
      return {
        at: from,
        text: isSpan ? (
          <>
            <Timestamp time={from} /> <VerdictPill verdict={verdict} /> for{' '}
            {describeLength(from, until)}.{' '}
            <span className={common.muted}>
              <Prose>{reason ?? ''}</Prose>
            </span>
          </>
        ) : (
          <span className={common.muted}>{label}.</span>
        ),
      };
    }),
    ...lane.changes.map(change => ({
      at: change.at,
      text: <Change change={change} />,
    })),
  ].sort((a, b) => Date.parse(b.at) - Date.parse(a.at));
  return (
    <ol className={common.list}>
      {entries.map(({ text }, index) => (
        <li key={index}>{text}</li>
      ))}
      {lane.hasEarlierChanges && (
        <li className={common.muted}>Earlier changes are left out.</li>
      )}
    </ol>
  );
}

export function TimelineLane({
  label,
  lane,
  axis,
  linkedId,
}: {
  label: string;
  lane: Lane;
  axis: Axis;
  /** The change that a link led to. */
  linkedId: string;
}): JSX.Element {
  // Hundreds of closed lists would slow the page.
  const [isOpen, setOpen] = useState(false);
  const { spans, changes } = lane;
  const stretches = stretchesOf(lane, axis);
  const linked = changes.find(({ id }) => id === linkedId);
  return (
    <li className={styles.lane} aria-label={`History of ${label}`}>
      <strong>{label}</strong>
      <div className={common.tight}>
        <Track {...{ axis, stretches, changes, linked }} />
        <Summary spans={spans} gaps={stretches.filter(isGap)} />
        {linked && (
          <p
            key={linked.id}
            ref={reveal}
            className={styles.linked}
            aria-current
          >
            <Change change={linked} />
          </p>
        )}
        {changes.length > 0 && changes[0] !== linked && (
          <p className={common.small}>
            <Change change={changes[0]} />
          </p>
        )}
        {stretches.length + changes.length > 1 && (
          <details
            className={common.more}
            onToggle={event => setOpen(event.currentTarget.open)}
          >
            <summary>Verdicts and changes</summary>
            {isOpen && <Entries lane={lane} stretches={stretches} />}
          </details>
        )}
      </div>
    </li>
  );
}
