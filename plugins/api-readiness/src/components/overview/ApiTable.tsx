import { Link } from '@backstage/ui';
import {
  isOld,
  countOf,
  labelOfApi,
  VERDICT_LABELS,
  type OverviewRow,
} from 'backstage-plugin-api-readiness-common/internal';
import { memo } from 'react';
import type { Subject } from '../../entity';
import common from '../common/common.module.css';
import { WideTable } from '../common/Panel';
import { Pill, signOfVerdict, VerdictPill } from '../common/Pill';
import { Mark, MarkTable, MAX_LABELLED_ESTATES, Tally } from './Marks';
import { Match } from './Match';
import styles from './overview.module.css';

const LABEL = 'APIs by estate';

type CellProps = OverviewRow['estates'][string] & {
  estate: string;
  oldDataAt?: string;
};

/** Memoised, since few cells change between polls. */
const Cell = memo(
  ({ estate, verdict, reason, was, oldDataAt }: CellProps): JSX.Element => {
    return (
      <td title={reason} data-label={estate}>
        <div className={common.tight}>
          <VerdictPill verdict={verdict} observedAt={oldDataAt} />
          {was && (
            <span className={common.small}>
              was {VERDICT_LABELS[was].toLowerCase()}
            </span>
          )}
          {(verdict === 'blocked' || verdict === 'degraded') && (
            <span className={`${common.small} ${styles.reason}`}>{reason}</span>
          )}
        </div>
      </td>
    );
  },
);

function notesOf({
  cautions,
  openCriteria,
  narrowings,
  defects,
  records,
}: OverviewRow['counts']): string {
  const notes = [
    cautions > 0 && countOf(cautions, 'caution'),
    openCriteria > 0 &&
      countOf(openCriteria, 'open criterion', 'open criteria'),
    narrowings > 0 && countOf(narrowings, 'narrowing'),
    defects > 0 && countOf(defects, 'defect'),
  ].filter(Boolean);
  return notes.length > 0 || records === 0
    ? notes.join(' · ')
    : countOf(records, 'record');
}

interface ApiTableProps {
  apis: OverviewRow[];
  estates: string[];
  observedAtOf(estate: string): string | undefined;
  hrefOf(subject: Subject): string;
}

export function ApiTable({
  apis,
  estates,
  observedAtOf,
  hrefOf,
}: ApiTableProps): JSX.Element {
  const hasMarks = estates.length > MAX_LABELLED_ESTATES;
  const signOf = (api: OverviewRow, estate: string) =>
    signOfVerdict({
      verdict: api.estates[estate].verdict,
      observedAt: observedAtOf(estate),
    });
  const signsOf = (api: OverviewRow) =>
    estates.filter(name => api.estates[name]).map(name => signOf(api, name));
  const headingOf = (estate: string, shortName = estate) => (
    <Link href={hrefOf({ estate })} weight="bold" aria-label={estate}>
      {shortName}
    </Link>
  );
  const cellOf = (api: OverviewRow, estate: string) => {
    if (!api.estates[estate]) return <td key={estate} />;
    const { verdict, reason, was } = api.estates[estate];
    const observedAt = observedAtOf(estate);
    return hasMarks ? (
      <Mark
        key={estate}
        estate={estate}
        sign={signOf(api, estate)}
        detail={reason}
      />
    ) : (
      <Cell
        key={estate}
        estate={estate}
        verdict={verdict}
        reason={reason}
        was={was}
        oldDataAt={isOld(observedAt) ? observedAt : undefined}
      />
    );
  };
  const rows = apis.map(api => (
    <tr key={api.id} className={hasMarks ? undefined : styles.stacked}>
      <th scope="row">
        <Link href={hrefOf({ api: api.id })} weight="bold">
          {labelOfApi(api)}
        </Link>
        {api.internal && (
          <>
            {' '}
            <Pill>Internal</Pill>
          </>
        )}
        {hasMarks && <Tally signs={signsOf(api)} />}
        <div className={common.small}>{notesOf(api.counts)}</div>
        {api.match && (
          <div className={styles.match}>
            <Match match={api.match} />
          </div>
        )}
      </th>
      {estates.map(name => cellOf(api, name))}
    </tr>
  ));
  return hasMarks ? (
    <MarkTable
      label={LABEL}
      corner="API"
      estates={estates}
      headingOf={headingOf}
      signs={apis.flatMap(signsOf)}
    >
      {rows}
    </MarkTable>
  ) : (
    <WideTable label={LABEL}>
      <thead className={styles.columns}>
        <tr>
          <th scope="col">API</th>
          {estates.map(name => (
            <th key={name} scope="col">
              {headingOf(name)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>{rows}</tbody>
    </WideTable>
  );
}
