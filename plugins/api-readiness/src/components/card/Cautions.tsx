import { Alert } from '@backstage/ui';
import {
  countOf,
  type Api,
  type Caution,
} from 'backstage-plugin-api-readiness-common/internal';
import { CautionActions } from '../actions/rulings';
import common from '../common/common.module.css';
import { More } from '../common/Panel';
import { Prose } from '../common/text';
import { RecordLink } from './links';

const SHOWN = 2;

function alertOf(api: string, caution: Caution, index: number) {
  const { record, recordKey, text, field } = caution;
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
              This caution applies only to <code>{field}</code>.
            </>
          ) : (
            'This caution does not block requests.'
          )}
          <CautionActions api={api} caution={caution} />
        </>
      }
    />
  );
}

/** Cautions about the whole API come before those about one field. */
export function Cautions({
  api: { id, cautions = [] },
}: {
  api: Api;
}): JSX.Element {
  const alerts = cautions
    .toSorted((a, b) => Number(!!a.field) - Number(!!b.field))
    .map((caution, index) => alertOf(id, caution, index));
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
