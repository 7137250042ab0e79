import { Button } from '@backstage/ui';
import { RiDownloadLine } from '@remixicon/react';
import {
  countOf,
  labelOfApi,
  type ApiReport,
  type Report,
} from 'backstage-plugin-api-readiness-common/internal';
import { Link, useSearchParams } from 'react-router-dom';
import { useUrlState } from '../../hooks/useUrlState';
import common from '../common/common.module.css';
import { download } from '../common/Copy';
import { nameOf } from '../common/names';
import { Panel, WideTable } from '../common/Panel';
import { Pill } from '../common/Pill';
import { toCsv } from './csv';
import { FigureCells } from './Figure';
import { MEASURE_IDS, MEASURES } from './measures';
import { nextSort, parseOrder, ranked, type Column } from './order';
import styles from './report.module.css';

const FIRST_ROWS = 50;

export const SUBSETS = [
  {
    id: 'missed',
    label: 'Missed an objective',
    has: (api: ApiReport) => api.misses.length > 0,
  },
  { id: 'unused', label: 'Unused', has: (api: ApiReport) => api.isUnused },
];

function SortHeader({
  column,
  children,
}: {
  column: Column;
  children: string;
}): JSX.Element {
  const [get, set] = useUrlState();
  const order = parseOrder(get('sort'));
  const direction = order?.isDescending ? 'descending' : 'ascending';
  return (
    <th
      scope="col"
      aria-sort={order?.column === column ? direction : undefined}
    >
      <button
        type="button"
        className={styles.sort}
        onClick={() => set({ sort: nextSort(column, order) })}
      >
        {children}
        {order?.column === column && (
          <span aria-hidden> {order.isDescending ? '↓' : '↑'}</span>
        )}
      </button>
    </th>
  );
}

function Row({
  api,
  params,
}: {
  api: ApiReport;
  params: URLSearchParams;
}): JSX.Element {
  const query = new URLSearchParams(params);
  query.set('api', api.api);
  const missed = new Set(api.misses.map(({ objective }) => objective)).size;
  return (
    <tr>
      <th scope="row" className={styles.name}>
        <div className={common.tight}>
          <Link to={`?${query}`}>{labelOfApi(api)}</Link>
          {api.owner && (
            <span className={common.small}>{nameOf(api.owner)}</span>
          )}
          {missed > 0 && (
            <Pill tone="bad">Missed {countOf(missed, 'objective')}</Pill>
          )}
          {api.isUnused && <Pill>Unused</Pill>}
        </div>
      </th>
      <FigureCells current={api.current} previous={api.previous} />
    </tr>
  );
}

function summaryOf(apis: ApiReport[]): string {
  const [missed, unused] = SUBSETS.map(({ has }) => apis.filter(has).length);
  return [
    countOf(apis.length, 'API'),
    missed > 0 && `${missed} missed an objective`,
    unused > 0 && `${unused} unused`,
  ]
    .filter(Boolean)
    .join(' · ');
}

/** Every API in one table. */
export function Ranking({
  report,
  estate,
}: {
  report: Report;
  estate?: string;
}): JSX.Element {
  const [get, set] = useUrlState();
  const [params] = useSearchParams();
  const subset = SUBSETS.find(({ id }) => id === get('only'));
  const search = get('q').trim().toLowerCase();
  const order = parseOrder(get('sort'));
  const apis = ranked(
    report.apis.filter(
      api =>
        (subset?.has(api) ?? true) &&
        [api.api, labelOfApi(api), api.owner].some(text =>
          text?.toLowerCase().includes(search),
        ),
    ),
    order,
  );
  const shown = get('rows') === 'all' ? apis : apis.slice(0, FIRST_ROWS);
  const save = () =>
    download(
      `${['api-report', estate, report.from, report.until].filter(Boolean).join('_')}.csv`,
      toCsv({ ...report, apis }, estate),
    );
  if (apis.length === 0)
    return (
      <p role="status">
        {report.apis.length > 0
          ? 'No API matches these filters.'
          : 'There is no API to report on yet.'}
      </p>
    );
  return (
    <Panel
      title={summaryOf(apis)}
      actions={
        <Button
          size="small"
          variant="secondary"
          iconStart={<RiDownloadLine />}
          onPress={save}
        >
          Download CSV
        </Button>
      }
    >
      {!order && (
        <p className={common.small}>
          The least reliable first. Choose a heading to sort by it.
        </p>
      )}
      <WideTable label="APIs, ranked">
        <thead>
          <tr>
            <SortHeader column="name">API</SortHeader>
            {MEASURE_IDS.map(id => (
              <SortHeader key={id} column={id}>
                {MEASURES[id].label}
              </SortHeader>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map(api => (
            <Row key={api.api} api={api} params={params} />
          ))}
        </tbody>
      </WideTable>
      {shown.length < apis.length && (
        <div>
          <Button
            size="small"
            variant="secondary"
            onPress={() => set({ rows: 'all' })}
          >
            Show all {apis.length}
          </Button>
        </div>
      )}
    </Panel>
  );
}
