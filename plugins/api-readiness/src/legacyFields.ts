// For apps on `@backstage/core-plugin-api`. Each goes inside `<ScaffolderFieldExtensions>`.
import { createScaffolderFieldExtension } from '@backstage/plugin-scaffolder-react';
import {
  estatePickerField,
  manifestField,
  overrideField,
  requestField,
  textField,
  type FieldDefinition,
} from './fields';
import { apiReadinessPlugin } from './legacy';

const provide = (field: FieldDefinition): (() => null) =>
  apiReadinessPlugin.provide(createScaffolderFieldExtension(field));

/** @public */
export const ApiReadinessEstatePickerExtension = provide(estatePickerField);
/** @public */
export const ApiReadinessOverrideExtension = provide(overrideField);
/** @public */
export const ApiReadinessRequestExtension = provide(requestField);
/** @public */
export const ApiReadinessManifestExtension = provide(manifestField);
/** @public */
export const ApiReadinessTextExtension = provide(textField);
