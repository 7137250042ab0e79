import { Button, TextAreaField, TextField } from '@backstage/ui';
import {
  actionItems,
  VALUE_LABELS,
  type DefectDraft,
  type DefectDraftQuery,
  type Failure,
  type Incident,
} from 'backstage-plugin-api-readiness-common/internal';
import { useState } from 'react';
import type { ApiReadinessApi } from '../../api';
import common from '../common/common.module.css';
import { Loaded } from '../common/Loaded';
import { More } from '../common/Panel';
import { useAnswer } from '../request/useAnswer';
import { Actions } from './Actions';
import styles from './actions.module.css';
import { OneOf, EstatesAndEndDateFields, SomeOf } from './fields';
import { Body, Proposal } from './Proposal';
import { LABELS } from './wording';

async function draftOf(client: ApiReadinessApi, from: DefectDraftQuery) {
  return client.draftDefect(from);
}

interface DraftProps {
  from: DefectDraftQuery;
  /** An API's display name, by its id. */
  labelOf?(api: string): string;
}

function DefectForm({
  from,
  labelOf,
  draft,
}: DraftProps & { draft: DefectDraft }): JSX.Element {
  const [defect, setDefect] = useState(draft);
  const set = (fields: Partial<DefectDraft>) =>
    setDefect({ ...defect, ...fields });
  const text = (key: 'id' | 'title' | 'signature' | 'explanation') => ({
    label: LABELS[key],
    value: defect[key] ?? '',
    onChange: (value: string) => set({ [key]: value }),
  });
  const written = {
    ...defect,
    signature: defect.signature?.trim() || undefined,
    explanation: defect.explanation?.trim() || undefined,
  };
  return (
    <Proposal action={{ type: 'record-defect', from, defect: written }}>
      <TextField
        {...text('title')}
        description="Requesters see this as the reason for the verdict."
      />
      {draft.apis.length > 1 && (
        <SomeOf
          label={LABELS.apis}
          options={draft.apis}
          labelOf={labelOf}
          value={defect.apis}
          onChange={apis => set({ apis })}
        />
      )}
      <div className={styles.columns}>
        <OneOf
          label={LABELS.effect}
          options={VALUE_LABELS.effect}
          value={defect.effect}
          onChange={effect => set({ effect })}
        />
        <EstatesAndEndDateFields value={defect} onChange={set} />
      </div>
      <More label="Signature, explanation and id">
        <div className={common.stack}>
          <TextAreaField
            {...text('signature')}
            rows={2}
            description="The part of the error message that identifies this defect."
          />
          <TextAreaField
            {...text('explanation')}
            rows={2}
            description="Shown above the error."
          />
          <TextField {...text('id')} />
        </div>
      </More>
    </Proposal>
  );
}

function FromDraft(props: DraftProps): JSX.Element {
  const draft = useAnswer(draftOf, props.from);
  if (draft.data) return <DefectForm {...props} draft={draft.data} />;
  return (
    <Body>
      <Loaded state={draft} what="a draft of the defect">
        {() => null}
      </Loaded>
      {draft.error && (
        <div>
          <Button size="small" variant="secondary" onPress={draft.reload}>
            Try again
          </Button>
        </div>
      )}
    </Body>
  );
}

const RECORD = 'Record as a defect';

export function FailureActions({
  failure: { id, api, estate, namespace, name, defects },
}: {
  failure: Failure;
}): JSX.Element {
  return (
    <Actions
      items={[actionItems.failure(id)]}
      apis={[api]}
      subject={`${namespace ? `${namespace}/` : ''}${name} on ${estate}`}
      forms={{
        [RECORD]: defects.length === 0 && <FromDraft from={{ failure: id }} />,
      }}
    />
  );
}

export function IncidentActions({
  incident: { id, apis, estate },
  labelOf,
}: { incident: Incident } & Pick<DraftProps, 'labelOf'>): JSX.Element {
  return (
    <Actions
      items={[actionItems.incident(id)]}
      apis={apis}
      subject={`the incident on ${estate}`}
      forms={{
        [RECORD]: <FromDraft from={{ incident: id }} labelOf={labelOf} />,
      }}
    />
  );
}
