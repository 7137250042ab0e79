import { TextField } from '@backstage/ui';
import {
  actionItems,
  labelOfApi,
  type Api,
} from 'backstage-plugin-api-readiness-common/internal';
import { useState } from 'react';
import { Actions } from './Actions';
import styles from './actions.module.css';
import { ReachFields, type Reach } from './fields';
import { Proposal } from './Proposal';
import { LABELS } from './wording';

function MarkUnusable({ api }: { api: string }): JSX.Element {
  const [reason, setReason] = useState('');
  const [reach, setReach] = useState<Reach>({});
  return (
    <Proposal action={{ type: 'mark-unusable', api, reason, ...reach }}>
      <TextField
        label={LABELS.reason}
        description="Requesters read it on the card, and when a request is refused."
        value={reason}
        onChange={setReason}
      />
      <div className={styles.columns}>
        <ReachFields value={reach} onChange={setReach} />
      </div>
    </Proposal>
  );
}

/** A mark on some estates, or with a last day, is a defect, and is lifted where defects are shown. */
export function ApiActions({
  api: { id, unusable, ...names },
}: {
  api: Api;
}): JSX.Element {
  return (
    <Actions
      items={[actionItems.api(id)]}
      apis={[id]}
      subject={labelOfApi(names)}
      forms={
        unusable
          ? {
              'Lift the mark': (
                <Proposal action={{ type: 'lift-unusable', api: id }} />
              ),
            }
          : { 'Mark unusable': <MarkUnusable api={id} /> }
      }
    />
  );
}
