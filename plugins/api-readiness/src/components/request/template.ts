// How the fields find each other in a template.
import type {
  CustomFieldValidator,
  FieldExtensionComponentProps,
} from '@backstage/plugin-scaffolder-react';
import type { PreflightInput } from 'backstage-plugin-api-readiness-common';

// A type, not an interface: the scaffolder wants options that it can index.
export type FieldOptions = { api?: string };

export type FieldProps = FieldExtensionComponentProps<unknown, FieldOptions>;
export type Validator = CustomFieldValidator<unknown, FieldOptions>;

export interface Answers {
  api: string;
  estate: string;
  overrideReason?: string;
  request: unknown;
}

const textOf = (value: unknown) => (typeof value === 'string' ? value : '');

/** The API is an option of the field. The rest are the template's parameters of these names. */
export function answersOf(
  uiSchema: FieldProps['uiSchema'] | undefined,
  formData: Record<string, unknown> = {},
): Answers {
  return {
    api: textOf(uiSchema?.['ui:options']?.api),
    estate: textOf(formData.estate),
    overrideReason: textOf(formData.overrideReason).trim() || undefined,
    request: formData.request,
  };
}

export const toPreflightInput = (answers: Answers): PreflightInput => ({
  ...answers,
  standalone: true,
});
