import { Alert } from '@backstage/ui';
import {
  countOf,
  type Caution,
} from 'backstage-plugin-api-readiness-common/internal';
import common from '../common/common.module.css';
import { More } from '../common/Panel';
import { Prose } from '../common/text';
import { RecordLink } from './links';

const SHOWN = 2;

function alertOf({ record, recordKey, text, field }: Caution, index: number) {
  return (
    <Alert
      key={index}
      status="warning"
      icon
      title={<Prose>{text}</Prose>}
      description={
        <>
          Quoted from <RecordLink record={record} recordKey={recordKey} />.{' '}
          {field ? (
            <>
              It is about <code>{field}</code> only.
            </>
          ) : (
            'It does not stop a request.'
          )}
        </>
      }
    />
  );
}

/** Those about the whole API come first. */
export function Cautions({ cautions }: { cautions: Caution[] }): JSX.Element {
  const alerts = cautions
    .toSorted((a, b) => Number(!!a.field) - Number(!!b.field))
    .map(alertOf);
  return (
    <>
      {alerts.slice(0, SHOWN)}
      {alerts.length > SHOWN && (
        <More label={countOf(alerts.length - SHOWN, 'more caution')}>
          <div className={common.tight}>{alerts.slice(SHOWN)}</div>
        </More>
      )}
    </>
  );
}
