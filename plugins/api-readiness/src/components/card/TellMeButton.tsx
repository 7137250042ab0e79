import { useApi } from '@backstage/frontend-plugin-api';
import { Button } from '@backstage/ui';
import { RiNotification3Line } from '@remixicon/react';
import type { Verdict } from 'backstage-plugin-api-readiness-common';
import { isWatchable } from 'backstage-plugin-api-readiness-common/internal';
import { useState } from 'react';
import { apiReadinessApiRef } from '../../api';
import { usePolled } from '../../hooks/usePolled';
import common from '../common/common.module.css';
import { reasonOf } from '../common/Loaded';

interface TellMeProps {
  api: string;
  estate: string;
  verdict: Verdict;
}

function Watch({ api, estate, verdict }: TellMeProps): JSX.Element | null {
  const client = useApi(apiReadinessApiRef);
  const { data, reload } = usePolled(['watches', api], reader =>
    reader.getWatches(api),
  );
  const [isSending, setSending] = useState(false);
  const [failure, setFailure] = useState('');
  const isWaiting = data?.estates.includes(estate);
  if (!data?.enabled || !(isWaiting || isWatchable(verdict))) return null;

  async function toggle(): Promise<void> {
    setSending(true);
    setFailure('');
    try {
      await client.setWatch(api, { estate, watching: !isWaiting });
    } catch (error) {
      setFailure(`It could not be saved: ${reasonOf(error as Error)}`);
    }
    await reload();
    setSending(false);
  }

  // One button does both, so that it keeps the focus.
  const label = isWaiting ? 'Cancel the notification' : 'Tell me when it works';
  return (
    <div className={common.actions}>
      <Button
        size="small"
        variant="secondary"
        iconStart={<RiNotification3Line />}
        aria-label={`${label} on ${estate}`}
        isPending={isSending}
        onPress={toggle}
      >
        {label}
      </Button>
      <span role="status" className={common.small}>
        {failure ||
          (isWaiting &&
            `You will be notified when you can request it on ${estate}.`)}
      </span>
    </div>
  );
}

/** Asks for one notification when the API becomes requestable. It can still be cancelled while the verdict is unknown. */
export function TellMeButton(props: TellMeProps): JSX.Element | null {
  return isWatchable(props.verdict) || props.verdict === 'unknown' ? (
    <Watch {...props} />
  ) : null;
}
