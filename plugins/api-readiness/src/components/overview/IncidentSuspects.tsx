import { Link } from '@backstage/ui';
import {
  describeChange,
  describeLength,
  type Incident,
} from 'backstage-plugin-api-readiness-common/internal';
import common from '../common/common.module.css';
import { useSubjectLinks } from './useSubjectLinks';

/** The changes just before an incident began. Each links to its mark on the timeline. */
export function IncidentSuspects({
  incident: { estate, since, suspects },
}: {
  incident: Pick<Incident, 'estate' | 'since' | 'suspects'>;
}): JSX.Element | null {
  const { instancesOf } = useSubjectLinks();
  if (!since || !suspects?.length) return null;
  return (
    <div role="group" aria-label="Changes just before it began">
      {suspects.map(change => (
        <p key={change.id}>
          <strong>Just before:</strong>{' '}
          <Link href={instancesOf(change.api, { estate, change: change.id })}>
            {describeChange(change)}
          </Link>{' '}
          <span className={common.muted}>
            ({change.after && 'seen '}
            {describeLength(change.at, since)} earlier)
          </span>
        </p>
      ))}
    </div>
  );
}
