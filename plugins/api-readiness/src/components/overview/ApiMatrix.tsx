import { Button } from '@backstage/ui';
import {
  MAX_SEARCH_LENGTH,
  readAllPages,
  VERDICT_LABELS,
  verdictSchema,
  type Api,
  type Estate,
} from 'backstage-plugin-api-readiness-common/internal';
import { useState } from 'react';
import type { Subject } from '../../entity';
import { usePolled } from '../../hooks/usePolled';
import { useUrlState } from '../../hooks/useUrlState';
import common from '../common/common.module.css';
import { ChoiceFilter, TextFilter } from '../common/Filters';
import { Loaded } from '../common/Loaded';
import { ApiTable } from './ApiTable';

/** More than this many cells at once make typing in the search lag. */
const CELLS_PER_PAGE = 300;

export function ApiMatrix({
  apis,
  estates,
  hrefOf,
}: {
  apis: Api[];
  estates: Estate[];
  hrefOf(subject: Subject): string;
}): JSX.Element {
  const [get, set] = useUrlState();
  const [pages, setPages] = useState(1);
  const q = get('q').trim().slice(0, MAX_SEARCH_LENGTH);
  const found = usePolled(['search', q], async client =>
    q ? readAllPages(page => client.listApis({ ...page, limit: 50, q })) : [],
  );
  const owners = [...new Set(apis.flatMap(api => api.owner ?? []))].sort();
  const names = estates.map(({ name }) => name);
  const verdicts = names.length > 0 ? verdictSchema.options : [];
  const wanted = {
    estate: get('estate', names),
    owner: get('owner', owners),
    verdict: get('verdict', verdicts),
  };
  const columns = wanted.estate ? [wanted.estate] : names;
  const limit =
    pages *
    Math.min(50, Math.max(10, Math.floor(CELLS_PER_PAGE / columns.length)));
  const isWanted = (api: Api) =>
    (!wanted.owner || api.owner === wanted.owner) &&
    (!wanted.verdict ||
      columns.some(name => api.estates[name]?.verdict === wanted.verdict));

  const show = (rows: Api[]) => (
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
          apis={rows.slice(0, limit)}
          estates={columns}
          hrefOf={hrefOf}
        />
      )}
      {rows.length > limit && (
        <div>
          <Button
            size="small"
            variant="secondary"
            onPress={() => setPages(pages + 1)}
          >
            Show more ({rows.length - limit} left)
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
      <Loaded state={q ? found : { data: apis }} what="the search results">
        {items => show(items.filter(isWanted))}
      </Loaded>
    </>
  );
}
