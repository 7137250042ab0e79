import {
  describeDuration,
  type FormAids,
} from 'backstage-plugin-api-readiness-common/internal';
import common from '../common/common.module.css';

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
