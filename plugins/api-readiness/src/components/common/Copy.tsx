import { Button } from '@backstage/ui';
import { RiDownloadLine, RiFileCopyLine } from '@remixicon/react';
import { useState, type ReactNode } from 'react';
import common from './common.module.css';
import { Verbatim } from './text';

const BLOCKED = 'The browser blocked copying. Select the text instead.';

export function download(name: string, text: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(
    new Blob([text], { type: 'application/octet-stream' }),
  );
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Text with a Copy button. With `fileName`, it can be downloaded too. */
export function Copyable({
  fileName,
  isHidden,
  actions,
  children: text,
}: {
  fileName?: string;
  /** Hides the text unless copying fails. For text that is already shown in another form. */
  isHidden?: boolean;
  /** More buttons, beside Copy. */
  actions?: ReactNode;
  children: string;
}): JSX.Element {
  const [outcome, setOutcome] = useState('');
  async function copy(): Promise<void> {
    try {
      await window.navigator.clipboard.writeText(text);
      setOutcome('Copied.');
    } catch {
      setOutcome(BLOCKED);
    }
  }
  return (
    <div className={common.tight}>
      {(!isHidden || outcome === BLOCKED) && <Verbatim>{text}</Verbatim>}
      <div className={common.actions}>
        <Button
          size="small"
          variant="secondary"
          iconStart={<RiFileCopyLine />}
          onPress={copy}
        >
          Copy
        </Button>
        {fileName && (
          <Button
            size="small"
            variant="secondary"
            iconStart={<RiDownloadLine />}
            onPress={() => download(fileName, text)}
          >
            Download
          </Button>
        )}
        {actions}
        <span role="status" className={common.small}>
          {outcome}
        </span>
      </div>
    </div>
  );
}
