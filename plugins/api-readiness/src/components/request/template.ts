// How the fields find each other in a template.
import type {
  CustomFieldValidator,
  FieldExtensionComponentProps,
} from '@backstage/plugin-scaffolder-react';
import type {
  PreflightInput,
  Proposal,
} from 'backstage-plugin-api-readiness-common';
import { valuesOf } from './values';

// A type, not an interface: the scaffolder wants options that it can index.
export type FieldOptions = { api?: string; operation?: Proposal['operation'] };

export type FieldProps = FieldExtensionComponentProps<unknown, FieldOptions>;
export type Validator = CustomFieldValidator<unknown, FieldOptions>;

export interface Answers extends Omit<Proposal, 'operation'> {
  /** Absent in a template that publishes by other means than `api-readiness:publish`. */
  operation?: Proposal['operation'];
}

const textOf = (value: unknown) => (typeof value === 'string' ? value : '');

/**
 * The operation is an option of the field, as is the API of a create. The rest are the template's
 * parameters of these names. An edit or a delete keeps what it read from Git in `change`.
 */
export function answersOf(
  uiSchema: FieldProps['uiSchema'] | undefined,
  formData: Record<string, unknown> = {},
): Answers {
  const { api, operation } = uiSchema?.['ui:options'] ?? {};
  const answers = {
    operation,
    api: textOf(api ?? formData.api),
    estate: textOf(formData.estate),
    overrideReason: textOf(formData.overrideReason).trim() || undefined,
  };
  if (!operation || operation === 'create')
    return { ...answers, request: formData.request };
  const { request, revision } = valuesOf(formData.change);
  return {
    ...answers,
    namespace: textOf(formData.namespace) || undefined,
    name: textOf(formData.name),
    revision: textOf(revision) || undefined,
    request,
  };
}

export const toPreflightInput = ({
  api,
  estate,
  request,
  overrideReason,
}: Answers): PreflightInput => ({
  api,
  estate,
  request,
  overrideReason,
  standalone: true,
});

export const toProposal = ({
  operation = 'create',
  ...answers
}: Answers): Proposal => ({ operation, ...answers });
