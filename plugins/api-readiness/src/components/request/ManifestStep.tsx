import { Button } from '@backstage/ui';
import { RiDownloadLine, RiFileCopyLine } from '@remixicon/react';
import { useState } from 'react';
import { usePolled } from '../../hooks/usePolled';
import common from '../common/common.module.css';
import { Loaded } from '../common/Loaded';
import { Verbatim } from '../common/text';
import { Frame, Notes } from './Frame';
import { answersOf, type FieldProps } from './template';
import { usePreflight } from './usePreflight';
import { valuesOf } from './values';

function download(name: string, text: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(
    new Blob([text], { type: 'application/yaml' }),
  );
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function Manifest({
  name,
  children: text,
}: {
  name: string;
  children: string;
}): JSX.Element {
  const [outcome, setOutcome] = useState('');
  async function copy(): Promise<void> {
    try {
      await window.navigator.clipboard.writeText(text);
      setOutcome('Copied.');
    } catch {
      setOutcome('The browser would not copy it. Select the text instead.');
    }
  }
  return (
    <>
      <Verbatim>{text}</Verbatim>
      <div className={common.actions}>
        <Button
          size="small"
          variant="secondary"
          iconStart={<RiFileCopyLine />}
          onPress={copy}
        >
          Copy
        </Button>
        <Button
          size="small"
          variant="secondary"
          iconStart={<RiDownloadLine />}
          onPress={() => download(name, text)}
        >
          Download
        </Button>
        <span role="status" className={common.small}>
          {outcome}
        </span>
      </div>
    </>
  );
}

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
              </p>
            )}
            <Notes reasons={reasons} showsPath />
            {manifest && (
              <Manifest
                name={`${kind}-${valuesOf(metadata).name}.yaml`.toLowerCase()}
              >
                {manifest}
              </Manifest>
            )}
          </>
        )}
      </Loaded>
    </Frame>
  );
}
