import { Alert } from '@backstage/ui';
import {
  describeReason,
  formatPath,
} from 'backstage-plugin-api-readiness-common/internal';
import { useEffect } from 'react';
import { apiReadinessApiRef } from '../../api';
import { usePolled } from '../../hooks/usePolled';
import { Loaded, reasonOf } from '../common/Loaded';
import { Frame } from './Frame';
import { RequestInputs } from './RequestInputs';
import {
  answersOf,
  toPreflightInput,
  type FieldProps,
  type Validator,
} from './template';
import { usePreflight } from './usePreflight';
import { initialValue, valuesOf } from './values';
import { brokenYamlPaths } from './yaml';

/** The whole request, as a form that is made from the chosen estate's schema. */
export function RequestField({
  formData,
  onChange,
  uiSchema,
  formContext,
  rawErrors,
}: FieldProps): JSX.Element {
  const answers = answersOf(uiSchema, formContext?.formData);
  const state = usePolled(['form', answers.api, answers.estate], client =>
    client.getForm(answers.api, answers.estate),
  );
  const form = state.data;
  const request = valuesOf(formData);
  const isStarted =
    form !== undefined &&
    request.apiVersion === form.apiVersion &&
    request.kind === form.kind;
  const checked = usePreflight(
    { ...answers, request: isStarted ? request : undefined },
    { whileTyping: true },
  );

  useEffect(() => {
    if (form && !isStarted)
      onChange({
        ...valuesOf(initialValue(form.root)),
        ...request,
        apiVersion: form.apiVersion,
        kind: form.kind,
      });
  });

  return (
    <Frame label="Request">
      <Loaded state={state} what="the form">
        {loaded => (
          <>
            {checked.error && (
              <Alert
                role="status"
                status="warning"
                icon
                title="Your request cannot be checked now"
                description={reasonOf(checked.error)}
              />
            )}
            <RequestInputs
              form={loaded}
              request={request}
              reasons={checked.data?.reasons ?? []}
              wasSubmitted={rawErrors?.length > 0}
              onChange={onChange}
            />
          </>
        )}
      </Loaded>
    </Frame>
  );
}

/** Runs before the scaffolder stores anything, so a pasted credential never reaches a task. */
export const validateRequest: Validator = async (
  request,
  field,
  { apiHolder, formData, uiSchema },
) => {
  const client = apiHolder.get(apiReadinessApiRef);
  if (!client)
    throw new Error(
      'API Readiness is not installed in this app, so the request cannot be checked.',
    );
  const broken = brokenYamlPaths(request);
  for (const path of broken)
    field.addError(`${formatPath(path)}: This is not valid YAML.`);
  if (broken.length > 0) return;
  const { reasons } = await client.preflight(
    toPreflightInput({ ...answersOf(uiSchema, formData), request }),
  );
  const refusals = reasons.filter(({ effect }) => effect === 'blocks');
  const paths = [...new Set(refusals.flatMap(({ path }) => path ?? []))];
  // The scaffolder shows each error twice, and each field already shows its own.
  if (paths.length > 1)
    field.addError(`Correct these fields: ${paths.join(', ')}.`);
  for (const reason of refusals.filter(
    ({ path }) => !path || paths.length === 1,
  ))
    field.addError(describeReason(reason));
};
