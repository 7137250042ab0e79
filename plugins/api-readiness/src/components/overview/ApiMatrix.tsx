import { Button } from '@backstage/ui';
import {
  VERDICT_LABELS,
  verdictSchema,
  type Overview,
} from 'backstage-plugin-api-readiness-common/internal';
import type { Subject } from '../../entity';
import { useUrlState } from '../../hooks/useUrlState';
import common from '../common/common.module.css';
import { ChoiceFilter, TextFilter } from '../common/Filters';
import { ApiTable } from './ApiTable';

export function ApiMatrix({
  overview: { rows, columns, matching, owners, estates },
  onShowMore,
  hrefOf,
}: {
  overview: Overview;
  onShowMore(): void;
  hrefOf(subject: Subject): string;
}): JSX.Element {
  const [get, set] = useUrlState();
  const names = estates.map(({ name }) => name);
  const verdicts = names.length > 0 ? verdictSchema.options : [];

  const table = (
    <>
      {rows.length === 0 ? (
        <p className={common.inline}>
          No API matches.
          <Button
            size="small"
            variant="secondary"
            onPress={() => set({ q: '', verdict: '', estate: '', owner: '' })}
          >
            Clear the filters
          </Button>
        </p>
      ) : (
        <ApiTable
          apis={rows}
          estates={columns}
          observedAtOf={name =>
            estates.find(estate => estate.name === name)?.observedAt
          }
          hrefOf={hrefOf}
        />
      )}
      {matching > rows.length && (
        <div>
          <Button size="small" variant="secondary" onPress={onShowMore}>
            Show more ({matching - rows.length} left)
          </Button>
        </div>
      )}
    </>
  );

  return (
    <>
      <div className={common.filters}>
        <TextFilter
          label="Search"
          placeholder="Kind, record, defect…"
          value={get('q')}
          onChange={text => set({ q: text })}
        />
        <ChoiceFilter
          label="Verdict"
          all="All verdicts"
          value={get('verdict')}
          onChange={verdict => set({ verdict })}
          options={verdicts.map(id => ({ id, label: VERDICT_LABELS[id] }))}
        />
        <ChoiceFilter
          label="Estate"
          all="All estates"
          value={get('estate')}
          onChange={estate => set({ estate })}
          options={names.map(id => ({ id, label: id }))}
        />
        <ChoiceFilter
          label="Owner"
          all="All owners"
          value={get('owner')}
          onChange={owner => set({ owner })}
          options={owners.map(id => ({
            id,
            label: id.replace(/^group:(?:default\/)?/, ''),
          }))}
        />
      </div>
      {table}
    </>
  );
}
