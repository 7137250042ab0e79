import { TextField } from '@backstage/ui';
import { Loaded } from '../common/Loaded';
import { More, Section } from '../common/Panel';
import { ComposedFates } from './ComposedFates';
import { FileDiffs } from './FileDiffs';
import { Notes } from './Frame';
import { GitFailure } from './notices';
import {
  answersOf,
  toProposal,
  type FieldProps,
  type Validator,
} from './template';
import { clientOf, preview, usePreview } from './useAnswer';
import { UserToken } from './UserToken';
import { valuesOf } from './values';

/** Shows what a delete would remove. The field's value is the name that the user typed to confirm. */
export function DeleteField({
  formData,
  onChange,
  uiSchema,
  formContext,
}: FieldProps): JSX.Element {
  const answers = answersOf(uiSchema, formContext?.formData);
  const { estate, namespace, name } = answers;
  const state = usePreview(answers);
  return (
    <Loaded state={state} what="what would be deleted">
      {({ subject, composed, files, reasons, failure }) => (
        <>
          <p>
            This opens a pull request that removes {subject?.kind}{' '}
            <strong>{namespace ? `${namespace}/${name}` : name}</strong> from{' '}
            <strong>{estate}</strong>. Nothing is deleted until the pull request
            is merged.
          </p>
          <Notes reasons={reasons} showsPath />
          {failure && <GitFailure failure={failure} retry={state.reload} />}
          {files.length > 0 && (
            <>
              <Section as="h3" title="Composed resources">
                <ComposedFates composed={composed} />
              </Section>
              <More label="What changes in Git">
                <FileDiffs files={files} />
              </More>
              <UserToken estate={estate} />
              <TextField
                label={`Type ${name} to confirm`}
                autoComplete="off"
                value={String(valuesOf(formData).confirmation ?? '')}
                onChange={confirmation => onChange({ confirmation })}
              />
            </>
          )}
        </>
      )}
    </Loaded>
  );
}

export const validateDelete: Validator = async (
  change,
  field,
  { apiHolder, formData, uiSchema },
) => {
  const answers = answersOf(uiSchema, formData);
  if (valuesOf(change).confirmation !== answers.name) {
    field.addError(`needs the name ${answers.name}, to confirm.`);
    return;
  }
  const { failure } = await preview(clientOf(apiHolder), toProposal(answers));
  if (failure) field.addError(`cannot continue. ${failure.message}`);
};
