import { CreateField, validateCreate } from './CreateField';
import { DeleteField, validateDelete } from './DeleteField';
import { useDraftFromUrl } from './draft';
import { EditField, validateEdit } from './EditField';
import { Frame } from './Frame';
import { NoInstance } from './notices';
import { answersOf, type FieldProps, type Validator } from './template';

const OPERATIONS = {
  create: { Field: CreateField, validate: validateCreate },
  edit: { Field: EditField, validate: validateEdit },
  delete: { Field: DeleteField, validate: validateDelete },
};

/** The body of a create, an edit or a delete, as `ui:options.operation` says. */
export function RequestField(props: FieldProps): JSX.Element {
  const answers = answersOf(props.uiSchema, props.formContext?.formData);
  const { operation = 'create', name } = answers;
  useDraftFromUrl(answers);
  const { Field } = OPERATIONS[operation];
  return (
    <Frame label="Request">
      {name === '' ? <NoInstance /> : <Field {...props} />}
    </Frame>
  );
}

/** Runs before the scaffolder stores anything, so a pasted credential never reaches a task. */
export const validateRequest: Validator = (value, field, context) => {
  const { operation = 'create', name } = answersOf(
    context.uiSchema,
    context.formData,
  );
  return name === ''
    ? field.addError('needs an instance.')
    : OPERATIONS[operation].validate(value, field, context);
};
