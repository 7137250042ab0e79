// Dialogs in which an owner confirms or overrules what the portal inferred from records and definitions.
import {
  actionItems,
  labelOfApi,
  type Api,
  type Caution,
  type OwnerAction,
  type SetAsideApi,
} from 'backstage-plugin-api-readiness-common/internal';
import { useState, type ReactNode } from 'react';
import common from '../common/common.module.css';
import { Prose } from '../common/text';
import { Actions } from './Actions';
import { OneOf } from './fields';
import { Proposal } from './Proposal';
import { useOwnerActions } from './useOwnerActions';

interface RulingProps {
  question: string;
  answers: Record<'yes' | 'no', string>;
  actionOf(isYes: boolean): OwnerAction;
  children?: ReactNode;
}

function Ruling({
  question,
  answers,
  actionOf,
  children,
}: RulingProps): JSX.Element {
  const [answer, setAnswer] = useState<'yes' | 'no'>();
  return (
    <Proposal
      action={
        answer
          ? actionOf(answer === 'yes')
          : { incomplete: 'Choose an answer.' }
      }
    >
      {children}
      <OneOf
        label={question}
        options={answers}
        value={answer}
        onChange={setAnswer}
      />
    </Proposal>
  );
}

export function CautionActions({
  api,
  caution: { record, recordKey, text },
}: {
  api: string;
  caution: Caution;
}): JSX.Element {
  const form = (
    <Ruling
      question="Does this caution still apply?"
      answers={{
        no: 'No: remove it from the card',
        yes: 'Yes: keep it, even if a defect covers it',
      }}
      actionOf={holds => ({
        type: 'settle-caution',
        api,
        recordKey,
        text,
        settled: !holds,
      })}
    >
      <blockquote className={common.quote}>
        <Prose>{text}</Prose>
      </blockquote>
    </Ruling>
  );
  return (
    <Actions
      items={[actionItems.caution(recordKey, text)]}
      apis={[api]}
      subject={`the caution in ${record}`}
      forms={{ Settle: form }}
    />
  );
}

const RULE = 'Confirm or overrule';

export function LinkActions({
  api,
  record: { key, id, guessed },
}: {
  api: Api;
  record: Pick<Api['records'][number], 'key' | 'id' | 'guessed'>;
}): JSX.Element | null {
  if (!guessed) return null;
  const form = (
    <Ruling
      question={`Is ${id} about ${labelOfApi(api)}?`}
      answers={{
        yes: 'Yes: confirm the link',
        no: 'No: remove it, with its criteria and cautions',
      }}
      actionOf={linked => ({
        type: 'set-link',
        api: api.id,
        recordKey: key,
        linked,
      })}
    />
  );
  return (
    <Actions
      items={[actionItems.link(api.id, key)]}
      apis={[api.id]}
      subject={`the link to ${id}`}
      forms={{ [RULE]: form }}
    />
  );
}

function SetAsideForm({
  definitions,
}: {
  definitions: SetAsideApi[];
}): JSX.Element {
  const { mayActOn } = useOwnerActions();
  const own = definitions.filter(({ id }) => mayActOn.includes(id));
  const [api, setApi] = useState(own[0]?.id);
  return (
    <Ruling
      question="Is it an API that people request?"
      answers={{ yes: 'Yes: show it as an API', no: 'No: keep it set aside' }}
      actionOf={isApi => ({ type: 'set-aside', api, setAside: !isApi })}
    >
      <OneOf
        label="Kind"
        options={Object.fromEntries(own.map(({ id, kind }) => [id, kind]))}
        value={api}
        onChange={setApi}
      />
    </Ruling>
  );
}

/** For definitions of one group that are set aside for one reason. */
export function SetAsideActions({
  definitions,
}: {
  definitions: SetAsideApi[];
}): JSX.Element {
  const ids = definitions.map(({ id }) => id);
  return (
    <Actions
      items={ids.map(actionItems.setAside)}
      apis={ids}
      subject={definitions[0].group}
      forms={{ [RULE]: <SetAsideForm definitions={definitions} /> }}
    />
  );
}
