import { useApi } from '@backstage/frontend-plugin-api';
import { Alert, Button, Text, TextAreaField } from '@backstage/ui';
import {
  MAX_MESSAGE_LENGTH,
  readAllPages,
  type Diagnosis,
} from 'backstage-plugin-api-readiness-common/internal';
import { useRef, useState } from 'react';
import { apiReadinessApiRef } from '../../api';
import { usePolled } from '../../hooks/usePolled';
import common from '../common/common.module.css';
import { ChoiceFilter } from '../common/Filters';
import { reasonOf } from '../common/Loaded';
import { Panel } from '../common/Panel';
import { DiagnosisView } from './DiagnosisView';

export function ExplainPage(): JSX.Element {
  const client = useApi(apiReadinessApiRef);
  const { data: estates = [] } = usePolled(['estates'], api =>
    readAllPages(page => api.listEstates(page)),
  );
  // Not in the URL, where a pasted secret would reach the browser's history.
  const [message, setMessage] = useState('');
  const [estate, setEstate] = useState('');
  const [answer, setAnswer] = useState<{
    diagnosis?: Diagnosis;
    problem?: string;
    isPending?: boolean;
  }>({});
  const { diagnosis, problem, isPending } = answer;
  const others = diagnosis?.otherDenials ?? [];

  // Counts edits, so that a late response to an earlier input is ignored.
  const edits = useRef(0);
  const changing = (set: (value: string) => void) => (value: string) => {
    edits.current++;
    set(value);
    setAnswer({});
  };

  async function submit(): Promise<void> {
    if (!message.trim() || message.length > MAX_MESSAGE_LENGTH) {
      setAnswer({
        problem: message.trim()
          ? `The text is over ${MAX_MESSAGE_LENGTH} characters. Paste only the error.`
          : 'Paste an error first.',
      });
      return;
    }
    setAnswer({ isPending: true });
    const asked = edits.current;
    const result = await client
      .explain({ message, estate: estate || undefined })
      .then(
        found => ({ diagnosis: found }),
        error => ({ problem: reasonOf(error) }),
      );
    if (asked === edits.current) setAnswer(result);
  }

  return (
    <>
      <Text as="h2" variant="title-small" weight="bold">
        Who refused what, and why?
      </Text>
      <Panel title="Explain a denial">
        <TextAreaField
          className={common.codeField}
          label="The error"
          description="Paste it unchanged, with its log line. It is redacted, and neither stored nor logged."
          rows={5}
          spellCheck="false"
          value={message}
          onChange={changing(setMessage)}
        />
        <div className={common.filters}>
          <ChoiceFilter
            label="Check RBAC on estate"
            all="None"
            options={estates.map(({ name }) => ({ id: name, label: name }))}
            value={estate}
            onChange={changing(setEstate)}
          />
        </div>
        <div>
          <Button isDisabled={isPending} onPress={submit}>
            {isPending ? 'Explaining…' : 'Explain'}
          </Button>
        </div>
        {problem && <Alert role="alert" status="danger" icon title={problem} />}
      </Panel>
      {diagnosis && (
        <Panel
          title={
            others.length > 0
              ? `Denial 1 of ${others.length + 1}`
              : 'What it means'
          }
          isQuestion
        >
          <p className={common.headline} role="status">
            {diagnosis.summary}
          </p>
          <DiagnosisView diagnosis={diagnosis} />
        </Panel>
      )}
      {others.map((other, index) => (
        <Panel
          key={index}
          title={`Denial ${index + 2} of ${others.length + 1}`}
          isQuestion
        >
          <p className={common.headline}>{other.summary}</p>
          <DiagnosisView diagnosis={other} />
        </Panel>
      ))}
    </>
  );
}
