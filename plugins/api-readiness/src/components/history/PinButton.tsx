import { useApi } from '@backstage/frontend-plugin-api';
import { Button } from '@backstage/ui';
import { RiPushpinLine } from '@remixicon/react';
import type { Failure } from 'backstage-plugin-api-readiness-common';
import { useState } from 'react';
import { apiReadinessApiRef } from '../../api';
import common from '../common/common.module.css';
import { reasonOf } from '../common/Loaded';

export interface FailureProps {
  failure: Failure;
  reload(): void;
}

/** The pinned state is not copied into local state, because another user may change it. */
export function PinButton({ failure, reload }: FailureProps): JSX.Element {
  const client = useApi(apiReadinessApiRef);
  const isPinned = failure.pinnedBy !== undefined;
  const [problem, setProblem] = useState('');
  const toggle = () =>
    client.pinEvidence(failure.id, !isPinned).then(
      () => {
        setProblem('');
        reload();
      },
      error => setProblem(reasonOf(error)),
    );
  return (
    <div className={common.actions}>
      <Button
        size="small"
        variant="secondary"
        iconStart={<RiPushpinLine />}
        onPress={toggle}
      >
        {isPinned ? 'Unpin' : 'Pin'}
      </Button>
      <span role="status" className={common.small}>
        {problem ||
          (isPinned
            ? 'This failure is kept until it is unpinned.'
            : 'Pin this failure to keep it past the retention period.')}
      </span>
    </div>
  );
}
