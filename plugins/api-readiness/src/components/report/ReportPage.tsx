import { Alert, Select } from '@backstage/ui';
import { DEFAULT_REPORT_DAYS } from 'backstage-plugin-api-readiness-common/internal';
import { Link, useSearchParams } from 'react-router-dom';
import { useEstates } from '../../hooks/useEstates';
import { usePolled } from '../../hooks/usePolled';
import { useUrlState } from '../../hooks/useUrlState';
import common from '../common/common.module.css';
import { ChoiceFilter, TextFilter } from '../common/Filters';
import { Loaded } from '../common/Loaded';
import { formatDays } from './days';
import { OneApi, UnknownApi } from './OneApi';
import { Ranking, SUBSETS } from './Ranking';

const PERIODS = [
  { id: '7', label: '7 days' },
  { id: '30', label: '30 days' },
  { id: '90', label: '90 days' },
  { id: '365', label: 'A year' },
];

export function ReportPage(): JSX.Element {
  const [get, set] = useUrlState();
  const [params] = useSearchParams();
  const estates = useEstates()?.map(({ name }) => name);
  const days = Number(
    get(
      'days',
      PERIODS.map(({ id }) => id),
    ) || DEFAULT_REPORT_DAYS,
  );
  const estate = get('estate', estates) || undefined;
  const api = get('api') || undefined;
  const query = { days, estate, api };
  const state = usePolled(['report', query], client => client.getReport(query));
  const toRanking = new URLSearchParams(params);
  toRanking.delete('api');
  return (
    <div className={`${common.root} ${common.stack}`}>
      {api ? (
        <p>
          <Link to={`?${toRanking}`}>Back to all APIs</Link>
        </p>
      ) : (
        <h2 className={common.hidden}>Report on all APIs</h2>
      )}
      <div className={common.filters}>
        <Select
          size="small"
          label="Period"
          options={PERIODS}
          value={String(days)}
          onChange={id => set({ days: String(id) })}
        />
        <ChoiceFilter
          label="Estate"
          all="All estates"
          value={get('estate')}
          onChange={name => set({ estate: name })}
          options={estates?.map(id => ({ id, label: id }))}
        />
        {!api && (
          <>
            <ChoiceFilter
              label="Show"
              all="All APIs"
              value={get('only')}
              onChange={only => set({ only })}
              options={SUBSETS.map(({ id, label }) => ({ id, label }))}
            />
            <TextFilter
              label="Search"
              placeholder="API or owner"
              value={get('q')}
              onChange={q => set({ q })}
            />
          </>
        )}
      </div>
      <Loaded
        state={state}
        what="the report"
        refusals={{ 404: api && <UnknownApi id={api} /> }}
      >
        {report => (
          <>
            {report.hasSampleData && (
              <Alert
                status="warning"
                icon
                title="Sample data"
                description="Some of these figures were made up for the demo. They were never observed."
              />
            )}
            <p className={common.muted}>
              {formatDays(report)} (UTC), against the {days} days before.
            </p>
            {api ? (
              <OneApi id={api} report={report} estate={estate} />
            ) : (
              <Ranking report={report} estate={estate} />
            )}
          </>
        )}
      </Loaded>
    </div>
  );
}
