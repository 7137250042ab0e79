import {
  VERDICT_LABELS,
  verdictSchema,
  type Overview,
} from 'backstage-plugin-api-readiness-common/internal';
import common from '../common/common.module.css';
import { ChoiceFilter, TextFilter } from '../common/Filters';
import { ApiTable } from './ApiTable';
import { Results } from './Results';
import type { OverviewState } from './useOverview';
import { useSubjectLinks } from './useSubjectLinks';

export function ApiMatrix({
  overview,
  state,
}: {
  overview: Overview;
  state: OverviewState;
}): JSX.Element {
  const { rows, columns, owners, estates } = overview;
  const { filter, setFilters } = state;
  const { hrefOf } = useSubjectLinks();
  const names = estates.map(({ name }) => name);
  const verdicts = names.length > 0 ? verdictSchema.options : [];

  return (
    <>
      <div className={common.filters}>
        <TextFilter
          label="Search"
          placeholder="Kind, record, defect…"
          value={filter('q')}
          onChange={text => setFilters({ q: text })}
        />
        <ChoiceFilter
          label="Verdict"
          all="All verdicts"
          value={filter('verdict')}
          onChange={verdict => setFilters({ verdict })}
          options={verdicts.map(id => ({ id, label: VERDICT_LABELS[id] }))}
        />
        <ChoiceFilter
          label="Estate"
          all="All estates"
          value={filter('estate')}
          onChange={estate => setFilters({ estate })}
          options={names.map(id => ({ id, label: id }))}
        />
        <ChoiceFilter
          label="Owner"
          all="All owners"
          value={filter('owner')}
          onChange={owner => setFilters({ owner })}
          options={owners.map(id => ({
            id,
            label: id.replace(/^group:(?:default\/)?/, ''),
          }))}
        />
      </div>
      <Results overview={overview} state={state}>
        <ApiTable
          apis={rows}
          estates={columns}
          observedAtOf={name =>
            estates.find(estate => estate.name === name)?.observedAt
          }
          hrefOf={hrefOf}
        />
      </Results>
    </>
  );
}
