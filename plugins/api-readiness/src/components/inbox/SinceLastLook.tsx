import { useApi } from '@backstage/frontend-plugin-api';
import { Button, Switch } from '@backstage/ui';
import {
  describeInboxChanges,
  type Inbox,
  type InboxQuery,
} from 'backstage-plugin-api-readiness-common/internal';
import { useState } from 'react';
import { apiReadinessApiRef } from '../../api';
import { Age } from '../common/Age';
import common from '../common/common.module.css';
import { reasonOf } from '../common/Loaded';
import { More } from '../common/Panel';

interface Props extends Pick<InboxQuery, 'scope'> {
  inbox: Inbox;
  reload(): void;
}

/** What has changed since the user's last visit, and the choice of getting that weekly. */
export function SinceLastLook({
  inbox: { changes, weekly },
  scope,
  reload,
}: Props): JSX.Element {
  const client = useApi(apiReadinessApiRef);
  const [failure, setFailure] = useState('');

  async function save(call: Promise<unknown>): Promise<void> {
    setFailure('');
    await call.catch(error =>
      setFailure(`It could not be saved: ${reasonOf(error)}`),
    );
    reload();
  }

  return (
    <div className={common.tight}>
      <div className={common.panelHeader}>
        <div className={common.actions}>
          {changes ? (
            <p>
              Since you last looked, <Age time={changes.since} />:{' '}
              <strong>{describeInboxChanges(changes)}</strong>.
            </p>
          ) : (
            <p className={common.muted}>
              From now on, this says what changed since you last looked.
            </p>
          )}
          {changes && changes.added + changes.resolved.length > 0 && (
            <Button
              size="small"
              variant="tertiary"
              onPress={() => save(client.lookAtInbox({ scope, clear: true }))}
            >
              Mark as seen
            </Button>
          )}
        </div>
        {weekly !== undefined && (
          <Switch
            label="Notify me each Monday"
            isSelected={weekly}
            onChange={isOn => save(client.setWeeklyInbox({ weekly: isOn }))}
          />
        )}
      </div>
      {failure && <p role="alert">{failure}</p>}
      {changes && changes.resolved.length > 0 && (
        <More label="What was resolved">
          <ul className={common.bullets} aria-label="Resolved">
            {changes.resolved.map(({ id, title }) => (
              <li key={id}>{title}</li>
            ))}
            {changes.resolvedOmitted && (
              <li>And {changes.resolvedOmitted} more</li>
            )}
          </ul>
        </More>
      )}
    </div>
  );
}
