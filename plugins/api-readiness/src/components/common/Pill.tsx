import {
  RiCheckboxCircleFill,
  RiCloseCircleFill,
  RiDeleteBinLine,
  RiErrorWarningFill,
  RiFlaskLine,
  RiHistoryLine,
  RiIndeterminateCircleLine,
  RiPauseCircleLine,
  RiQuestionFill,
  RiTimeLine,
  RiVolumeMuteFill,
  type RemixiconComponentType,
} from '@remixicon/react';
import {
  oldDataAge,
  VERDICT_LABELS,
  type EstatePackage,
  type InstanceState,
  type NodeState,
  type Readiness,
  type TrackedRequest,
  type Verdict,
} from 'backstage-plugin-api-readiness-common/internal';
import type { ReactNode } from 'react';
import styles from './common.module.css';

export type Tone = 'good' | 'warning' | 'bad' | 'open' | 'unknown' | 'plain';

/** A pill always has a label, so that colour is never the only signal. */
export function Pill({
  tone = 'plain',
  icon: Icon,
  children,
}: {
  tone?: Tone;
  icon?: RemixiconComponentType;
  children: ReactNode;
}): JSX.Element {
  return (
    <span className={styles.pill} data-tone={tone}>
      {Icon && <Icon size={14} aria-hidden />}
      <span>{children}</span>
    </span>
  );
}

export type Look = [Tone, RemixiconComponentType];
const GOOD: Look = ['good', RiCheckboxCircleFill];
const WARNING: Look = ['warning', RiErrorWarningFill];
const BAD: Look = ['bad', RiCloseCircleFill];
const UNKNOWN: Look = ['unknown', RiQuestionFill];
const WAITING: Look = ['open', RiTimeLine];
const ABSENT: Look = ['plain', RiIndeterminateCircleLine];

const VERDICTS: Record<Verdict, Look> = {
  usable: GOOD,
  degraded: WARNING,
  blocked: BAD,
  unproven: ['open', RiFlaskLine],
  unknown: UNKNOWN,
  'not-installed': ABSENT,
};

/** A state's label, colour and icon. */
export type Sign = [label: string, look: Look];

type DatedVerdict = Pick<Readiness, 'verdict' | 'observedAt'>;

/** A verdict from old data has its age in its label, and is never green. */
export function signOfVerdict(dated: DatedVerdict): Sign {
  const { verdict } = dated;
  const age = oldDataAge(dated);
  if (!age) return [VERDICT_LABELS[verdict], VERDICTS[verdict]];
  return [
    `${VERDICT_LABELS[verdict]} ${age}`,
    verdict === 'usable' ? ['unknown', RiHistoryLine] : VERDICTS[verdict],
  ];
}

export function VerdictPill(dated: DatedVerdict): JSX.Element {
  const [, [tone, icon]] = signOfVerdict(dated);
  const age = oldDataAge(dated);
  return (
    <>
      <Pill tone={tone} icon={icon}>
        {VERDICT_LABELS[dated.verdict]}
      </Pill>
      {age && <span className={styles.small}>as of {age}</span>}
    </>
  );
}

type State =
  InstanceState | NodeState | EstatePackage['state'] | 'stuck' | 'under-way';

const STATES: Record<State, Look> = {
  healthy: GOOD,
  ready: GOOD,
  current: GOOD,
  failing: BAD,
  error: BAD,
  missing: BAD,
  drifted: WARNING,
  stuck: BAD,
  'under-way': WAITING,
  silent: ['warning', RiVolumeMuteFill],
  progressing: WAITING,
  'not-ready': WAITING,
  unknown: UNKNOWN,
  unverifiable: ['plain', RiQuestionFill],
  paused: ['plain', RiPauseCircleLine],
  deleting: ['plain', RiDeleteBinLine],
  exists: ['plain', RiCheckboxCircleFill],
  skipped: ABSENT,
};

export function stateLabel(state: State): string {
  return state[0].toUpperCase() + state.slice(1).replace('-', ' ');
}

export const signOfState = (state: State): Sign => [
  stateLabel(state),
  STATES[state],
];

export function StatePill({ state }: { state: State }): JSX.Element {
  const [tone, icon] = STATES[state];
  return (
    <Pill tone={tone} icon={icon}>
      {stateLabel(state)}
    </Pill>
  );
}

const STAGES: Record<TrackedRequest['stage'], [string, Look]> = {
  unconfirmed: ['Not confirmed', UNKNOWN],
  'not-opened': ['Not opened', WARNING],
  open: ['In review', WAITING],
  conflict: ['Conflict', WARNING],
  closed: ['Closed', ABSENT],
  awaited: ['Not arrived', WAITING],
  merged: ['Merged', WAITING],
  stuck: ['Stuck', WARNING],
  arrived: ['Arrived', WAITING],
  progressing: ['Progressing', WAITING],
  ready: ['Ready', GOOD],
  failing: ['Failing', BAD],
  deleting: ['Deleting', STATES.deleting],
  gone: ['Gone', ABSENT],
  superseded: ['Superseded', ABSENT],
  unknown: ['Unknown', UNKNOWN],
};

export function StagePill({
  stage,
}: Pick<TrackedRequest, 'stage'>): JSX.Element {
  const [label, [tone, icon]] = STAGES[stage];
  return (
    <Pill tone={tone} icon={icon}>
      {label}
    </Pill>
  );
}
