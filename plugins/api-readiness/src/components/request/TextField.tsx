import { apiReadinessApiRef } from '../../api';
import type { FieldProps, Validator } from './template';

/** The scaffolder's standard text input, wrapped because only a field extension can have a validator. */
export function TextField(props: FieldProps): JSX.Element {
  const { StringField } = props.registry.fields;
  // The form hides the label of any field that sets `ui:field`.
  const uiSchema = { ...props.uiSchema, 'ui:field': undefined };
  return <StringField {...props} uiSchema={uiSchema} />;
}

/** Runs before the scaffolder stores anything. If the backend cannot be reached, validation fails. */
export const validateText: Validator = async (text, field, { apiHolder }) => {
  if (typeof text !== 'string' || !text) return;
  const answer = await apiHolder.get(apiReadinessApiRef)?.checkText(text);
  if (answer?.holdsCredential)
    field.addError(
      'This text contains a credential, which would be stored with the task. Keep it in your secret store, and refer to it by name.',
    );
};
