import {
  countOf,
  type FormAids,
} from 'backstage-plugin-api-readiness-common/internal';
import common from '../common/common.module.css';

function describeDuration(seconds: number): string {
  if (seconds < 90) return countOf(Math.round(seconds), 'second');
  const minutes = Math.round(seconds / 60);
  return minutes < 120
    ? countOf(minutes, 'minute')
    : countOf(Math.round(minutes / 60), 'hour');
}

export function UsualTime({
  time: { seconds, samples },
  estate,
}: {
  time: NonNullable<FormAids['usualTime']>;
  estate: string;
}): JSX.Element {
  return (
    <p>
      On {estate}, it is usually ready{' '}
      <strong>about {describeDuration(seconds)}</strong> after it is applied.{' '}
      <span className={common.small}>
        The median of the last {samples} that the portal saw become ready.
      </span>
    </p>
  );
}
