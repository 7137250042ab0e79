import type { ReferenceNote } from 'backstage-plugin-api-readiness-common';
import common from '../common/common.module.css';
import { Pill } from '../common/Pill';
import { Prose } from '../common/text';

const LABELS = {
  defect: 'Known defect',
  narrowing: 'Exception to a platform rule',
  caution: 'Caution',
};

export function Notes({
  notes = [],
}: {
  notes?: ReferenceNote[];
}): JSX.Element {
  return (
    <>
      {notes.map(({ type, text, blocks, estates }, index) => (
        <p key={index} className={common.inline}>
          <Pill tone={blocks ? 'bad' : 'warning'}>
            {blocks ? 'Blocking defect' : LABELS[type]}
          </Pill>
          <span>
            {estates && <strong>On {estates.join(', ')}: </strong>}
            <Prose>{text}</Prose>
          </span>
        </p>
      ))}
    </>
  );
}
