import { usePolled } from '../../hooks/usePolled';
import { Copyable } from '../common/Copy';
import { Loaded } from '../common/Loaded';
import { Frame, Notes } from './Frame';
import { answersOf, type FieldProps } from './template';
import { usePreflight } from './usePreflight';
import { valuesOf } from './values';

/** Shows the manifest as the server renders it. It holds no value of its own. */
export function ManifestStep({
  uiSchema,
  formContext,
}: FieldProps): JSX.Element {
  const answers = answersOf(uiSchema, formContext?.formData);
  const checked = usePreflight(answers, { whileTyping: false });
  const { data: estate } = usePolled(['estate', answers.estate], client =>
    client.getEstate(answers.estate),
  );
  const { kind, metadata } = valuesOf(answers.request);
  return (
    <Frame label="Manifest">
      <Loaded state={checked} what="the manifest">
        {({ manifest, reasons }) => (
          <>
            {manifest && estate && (
              <p>
                {estate.requestsGoTo
                  ? `This goes into a pull request for ${estate.name}.`
                  : `No repository is set for ${estate.name}, so no pull request will be opened. Copy or download the manifest.`}
                {reasons.some(({ overridden }) => overridden) &&
                  ' Your override is recorded only when you press Create.'}
              </p>
            )}
            <Notes reasons={reasons} showsPath />
            {manifest && (
              <Copyable
                fileName={`${kind}-${valuesOf(metadata).name}.yaml`.toLowerCase()}
              >
                {manifest}
              </Copyable>
            )}
          </>
        )}
      </Loaded>
    </Frame>
  );
}
