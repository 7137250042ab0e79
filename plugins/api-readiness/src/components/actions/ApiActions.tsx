import { TextField } from '@backstage/ui';
import {
  actionItems,
  labelOfApi,
  type Api,
} from 'backstage-plugin-api-readiness-common/internal';
import { useState } from 'react';
import { Actions } from './Actions';
import styles from './actions.module.css';
import { EstatesAndEndDateFields, type EstatesAndEndDate } from './fields';
import { Proposal } from './Proposal';
import { LABELS } from './wording';

function MarkUnusable({ api }: { api: string }): JSX.Element {
  const [reason, setReason] = useState('');
  const [scope, setScope] = useState<EstatesAndEndDate>({});
  return (
    <Proposal action={{ type: 'mark-unusable', api, reason, ...scope }}>
      <TextField
        label={LABELS.reason}
        description="Requesters see this on the card, and when a request is refused."
        value={reason}
        onChange={setReason}
      />
      <div className={styles.columns}>
        <EstatesAndEndDateFields value={scope} onChange={setScope} />
      </div>
    </Proposal>
  );
}

/** A block for some estates, or with an end date, is stored as a defect, so `DefectActions` lifts it. */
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
