import type { FieldExtensionOptions } from '@backstage/plugin-scaffolder-react';
import {
  EstatePicker,
  validateEstate,
} from './components/request/EstatePicker';
import { ManifestStep } from './components/request/ManifestStep';
import { OverrideReason } from './components/request/OverrideReason';
import {
  RequestField,
  validateRequest,
} from './components/request/RequestField';
import type { FieldOptions } from './components/request/template';
import { TextField, validateText } from './components/request/TextField';

export type FieldDefinition = Omit<
  FieldExtensionOptions<unknown, FieldOptions>,
  'schema'
>;

export const estatePickerField: FieldDefinition = {
  name: 'ApiReadinessEstatePicker',
  component: EstatePicker,
  validation: validateEstate,
};
export const overrideField: FieldDefinition = {
  name: 'ApiReadinessOverride',
  component: OverrideReason,
  validation: validateText,
};
export const textField: FieldDefinition = {
  name: 'ApiReadinessText',
  component: TextField,
  validation: validateText,
};
export const requestField: FieldDefinition = {
  name: 'ApiReadinessRequest',
  component: RequestField,
  validation: validateRequest,
};
export const manifestField: FieldDefinition = {
  name: 'ApiReadinessManifest',
  component: ManifestStep,
};
