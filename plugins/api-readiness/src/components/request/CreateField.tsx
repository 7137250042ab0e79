import type { RequestForm } from 'backstage-plugin-api-readiness-common';
import { useEffect, useState } from 'react';
import { usePolled } from '../../hooks/usePolled';
import { Loaded } from '../common/Loaded';
import { useKeepDraft, useSavedDraft } from './draft';
import { EditInstead, Notice, Restored, Unchecked } from './notices';
import { Presets } from './Presets';
import { refusalsOf } from './refusals';
import { RequestInputs } from './RequestInputs';
import {
  answersOf,
  toPreflightInput,
  type FieldProps,
  type Validator,
} from './template';
import { clientOf, TYPING_PAUSE, usePreflight } from './useAnswer';
import { useExample } from './useExample';
import { UsualTime } from './UsualTime';
import { initialValue, valuesOf } from './values';

const initialRequest = (form: RequestForm, entries?: unknown) => ({
  ...valuesOf(initialValue(form.root)),
  ...valuesOf(entries),
  apiVersion: form.apiVersion,
  kind: form.kind,
});

/** The whole request, as a form that is made from the chosen estate's schema. */
export function CreateField({
  formData,
  onChange,
  uiSchema,
  formContext,
  rawErrors,
}: FieldProps): JSX.Element {
  const request = valuesOf(formData);
  const answers = { ...answersOf(uiSchema, formContext?.formData), request };
  const state = usePolled(['form', answers.api, answers.estate], client =>
    client.getForm(answers.api, answers.estate),
  );
  const form = state.data;
  // The form works without them, so their failure is not shown.
  const { data: aids } = usePolled(
    ['form-aids', answers.api, answers.estate],
    client => client.getFormAids(answers.api, answers.estate),
  );
  const isStarted =
    form !== undefined &&
    request.apiVersion === form.apiVersion &&
    request.kind === form.kind;
  const checked = usePreflight(isStarted ? answers : undefined, TYPING_PAUSE);
  const reasons = checked.data?.reasons ?? [];
  const saved = useSavedDraft(answers);
  const [restored, setRestored] = useState(request.kind ? undefined : saved);
  const [generation, setGeneration] = useState(0);
  const draft = useKeepDraft(answers);
  const change = (next: unknown) => {
    draft.touch();
    onChange(next);
  };
  const example = useExample(answers.api, answers.estate);

  useEffect(() => {
    if (form && !isStarted && !example.isLoading)
      onChange(
        initialRequest(
          form,
          request.kind
            ? request
            : { ...request, ...valuesOf(restored?.request ?? example.request) },
        ),
      );
  });

  return (
    <Loaded state={state} what="the form">
      {loaded => (
        <>
          {restored && (
            <Restored
              discard={() => {
                draft.discard();
                setRestored(undefined);
                setGeneration(generation + 1);
                onChange(initialRequest(loaded, example.request));
              }}
            />
          )}
          {example.isMissing && !restored && (
            <Notice status="info" title="The example could not be loaded">
              It may have changed since the link was made. The form starts
              without it.
            </Notice>
          )}
          {checked.error && <Unchecked error={checked.error} />}
          {reasons.some(({ code }) => code === 'exists') && (
            <EditInstead answers={answers} />
          )}
          {aids?.usualTime && (
            <UsualTime time={aids.usualTime} estate={answers.estate} />
          )}
          {isStarted && (
            <RequestInputs
              // Remounts the inputs on discard, because they keep typed text in local state.
              key={generation}
              form={loaded}
              request={request}
              reasons={reasons}
              wasSubmitted={rawErrors?.length > 0}
              namespaces={aids?.namespaces}
              onChange={change}
            >
              <Presets form={loaded} request={request} onChange={change} />
            </RequestInputs>
          )}
        </>
      )}
    </Loaded>
  );
}

export const validateCreate: Validator = async (
  request,
  field,
  { apiHolder, formData, uiSchema },
) => {
  const refusals = await refusalsOf(request, () =>
    clientOf(apiHolder).preflight(
      toPreflightInput({ ...answersOf(uiSchema, formData), request }),
    ),
  );
  for (const refusal of refusals) field.addError(refusal);
};
