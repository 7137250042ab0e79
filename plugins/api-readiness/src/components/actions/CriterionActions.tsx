import {
  actionItems,
  type OpenCriterion,
} from 'backstage-plugin-api-readiness-common/internal';
import { Actions } from './Actions';
import { Proposal } from './Proposal';

export function CriterionActions({
  api,
  criterion: { record, recordKey, number },
  hasProof,
}: {
  api: string;
  criterion: Pick<OpenCriterion, 'record' | 'recordKey' | 'number'>;
  hasProof: boolean;
}): JSX.Element {
  return (
    <Actions
      items={[actionItems.criterion(recordKey, number)]}
      apis={[api]}
      subject={`${record} #${number}`}
      forms={{
        'Tick the criterion': hasProof && (
          <Proposal
            action={{
              type: 'tick-criterion',
              api,
              recordKey,
              criterion: number,
            }}
          />
        ),
      }}
    />
  );
}
