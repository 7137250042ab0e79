import { Button } from '@backstage/ui';
import {
  readAllPages,
  type Incident,
} from 'backstage-plugin-api-readiness-common/internal';
import { usePolled } from '../../hooks/usePolled';
import common from '../common/common.module.css';
import { Prose } from '../common/text';
import styles from './details.module.css';

/** The incident with this id. It is null if there is none now, and undefined until that is known. */
export function useIncident(id: string): Incident | null | undefined {
  const { data } = usePolled(['incident', id], async client => {
    const all = id
      ? await readAllPages(page => client.listIncidents(page))
      : [];
    return all.find(incident => incident.id === id) ?? null;
  });
  return data;
}

/** Says that the list is limited to one incident, or why it no longer is. */
export function LinkedIncident({
  incident,
  onShowAll,
}: {
  incident: Incident | null | undefined;
  onShowAll(): void;
}): JSX.Element {
  if (incident === null)
    return (
      <p role="status">
        The linked incident has ended, or its estate cannot be read now. So this
        list is not limited to it.
      </p>
    );
  return (
    <div role="status" className={`${styles.cause} ${common.tight}`}>
      <p>
        <strong>Only the instances in one incident are shown.</strong>{' '}
        {incident && <Prose>{incident.cause}</Prose>}
      </p>
      <div>
        <Button size="small" variant="secondary" onPress={onShowAll}>
          Show all instances
        </Button>
      </div>
    </div>
  );
}
