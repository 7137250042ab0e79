import type { RequestSource } from 'backstage-plugin-api-readiness-common';
import { useEffect, useState } from 'react';
import { usePolled } from '../../hooks/usePolled';
import { Loaded } from '../common/Loaded';
import { useKeepDraft, useSavedDraft } from './draft';
import { FromGit } from './FromGit';
import { GitFailure, Notice, Restored, Unchecked } from './notices';
import { refusalsOf } from './refusals';
import { RequestInputs } from './RequestInputs';
import {
  answersOf,
  toProposal,
  type Answers,
  type FieldProps,
  type Validator,
} from './template';
import { clientOf, preview, usePreview } from './useAnswer';
import { valuesOf } from './values';

/** The debounce delay. It is longer than for a create, because each check of an edit reads the Git host. */
const PAUSE = 800;

interface EditorProps {
  answers: Answers;
  source: RequestSource;
  wasSubmitted: boolean;
  reload(): void;
  onChange(change: Pick<Answers, 'revision' | 'request'>): void;
}

function Editor({
  answers,
  source,
  wasSubmitted,
  reload,
  onChange,
}: EditorProps): JSX.Element | null {
  const { api, estate, revision, request } = answers;
  // The file may be at an older version than a new request would use.
  const version = String(source.request.apiVersion).split('/').at(-1);
  const form = usePolled(['form', api, estate, version], client =>
    client.getForm(api, estate, { version }),
  );
  const checked = usePreview(revision ? answers : undefined, PAUSE);
  const saved = useSavedDraft(answers);
  const [restored] = useState(revision ? undefined : saved);
  const draft = useKeepDraft(answers);

  useEffect(() => {
    const start = restored ?? source;
    if (!revision)
      onChange({ revision: start.revision, request: start.request });
  });

  // Check again after a submit: the validator may have seen a newer version of the file in Git.
  const { refresh } = checked;
  useEffect(() => {
    if (wasSubmitted) refresh();
  }, [wasSubmitted, refresh]);

  function startAgain() {
    draft.discard();
    reload();
    onChange({});
  }

  if (!revision) return null;
  const failure = checked.data?.failure;
  const hasChanged =
    revision !== source.revision || failure?.code === 'changed';
  return (
    <>
      {hasChanged && (
        <Notice
          status="danger"
          title="The file changed in Git after you began"
          action={{ label: 'Start again', onPress: startAgain }}
        >
          Nothing was overwritten. Start again from the current file, and repeat
          your change.
        </Notice>
      )}
      {!hasChanged && restored && <Restored discard={startAgain} />}
      {!hasChanged && failure && (
        <GitFailure failure={failure} retry={checked.reload} />
      )}
      {checked.error && <Unchecked error={checked.error} />}
      <Loaded state={form} what="the form">
        {loaded => (
          <RequestInputs
            form={loaded}
            request={valuesOf(request)}
            original={source.request}
            reasons={checked.data?.reasons ?? []}
            wasSubmitted={wasSubmitted}
            onChange={next => {
              draft.touch();
              onChange({ revision, request: next });
            }}
          />
        )}
      </Loaded>
    </>
  );
}

/** The form, filled in from the instance's file. The field's value is the request and the file's revision. */
export function EditField({
  onChange,
  uiSchema,
  formContext,
  rawErrors,
}: FieldProps): JSX.Element {
  const answers = answersOf(uiSchema, formContext?.formData);
  return (
    <FromGit answers={answers}>
      {(source, reload) => (
        <Editor
          {...{ answers, source, reload, onChange }}
          wasSubmitted={rawErrors?.length > 0}
        />
      )}
    </FromGit>
  );
}

export const validateEdit: Validator = async (
  _change,
  field,
  { apiHolder, formData, uiSchema },
) => {
  const answers = answersOf(uiSchema, formData);
  if (!answers.revision) throw new Error('needs the file from Git.');
  const refusals = await refusalsOf(answers.request, async () => {
    const result = await preview(clientOf(apiHolder), toProposal(answers));
    if (result.failure)
      throw new Error('cannot be sent as a pull request now.');
    if (result.unchanged) throw new Error('has no changes yet.');
    return result;
  });
  for (const refusal of refusals) field.addError(refusal);
};
