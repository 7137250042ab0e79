import { Button, Link } from '@backstage/ui';
import {
  countOf,
  VERDICT_LABELS,
  verdictSchema,
  type Api,
  type Estate,
  type Readiness,
  type Verdict,
} from 'backstage-plugin-api-readiness-common/internal';
import { memo, useState } from 'react';
import type { Subject } from '../../entity';
import { useUrlState } from '../../hooks/useUrlState';
import common from '../common/common.module.css';
import { ChoiceFilter, TextFilter } from '../common/Filters';
import { WideTable } from '../common/Panel';
import { VerdictPill } from '../common/Pill';
import styles from './overview.module.css';

/** More than this many cells at once make typing in the search lag. */
const CELLS_PER_PAGE = 300;
/** With more estates than this side by side, a cell has room for its verdict alone. */
const MAX_ESTATES_WITH_REASONS = 5;

interface CellProps extends Pick<Readiness, 'verdict' | 'reason'> {
  was?: Verdict;
  showsReason: boolean;
}

/** Memoised: a large fleet shows a thousand cells, and few change between polls. */
const Cell = memo(
  ({ verdict, reason, was, showsReason }: CellProps): JSX.Element => {
    return (
      <td title={reason}>
        <div className={common.tight}>
          <VerdictPill verdict={verdict} />
          {was && (
            <span className={common.small}>
              was {VERDICT_LABELS[was].toLowerCase()}
            </span>
          )}
          {showsReason && (verdict === 'blocked' || verdict === 'degraded') && (
            <span className={`${common.small} ${styles.reason}`}>{reason}</span>
          )}
        </div>
      </td>
    );
  },
);

function notesOf({
  cautions = [],
  openCriteria,
  narrowings,
  defects,
  records,
}: Api): string {
  const notes = [
    cautions.length > 0 && countOf(cautions.length, 'caution'),
    openCriteria.length > 0 &&
      countOf(openCriteria.length, 'open criterion', 'open criteria'),
    narrowings.length > 0 && countOf(narrowings.length, 'narrowing'),
    defects.length > 0 && countOf(defects.length, 'defect'),
  ].filter(Boolean);
  return notes.length > 0 || records.length === 0
    ? notes.join(' · ')
    : countOf(records.length, 'record');
}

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
  const owners = [...new Set(apis.flatMap(api => api.owner ?? []))].sort();
  const words = get('q').toLowerCase().split(/\s+/);
  const columns = estates
    .map(estate => estate.name)
    .filter(name => !get('estate') || name === get('estate'));
  const limit =
    pages *
    Math.min(50, Math.max(10, Math.floor(CELLS_PER_PAGE / columns.length)));
  const rows = apis
    .filter(api =>
      words.every(word =>
        `${api.kind} ${api.id} ${api.description ?? ''}`
          .toLowerCase()
          .includes(word),
      ),
    )
    .filter(api => !get('owner') || api.owner === get('owner'))
    .filter(
      api =>
        !get('verdict') ||
        columns.some(name => api.estates[name]?.verdict === get('verdict')),
    );

  return (
    <>
      <div className={common.filters}>
        <TextFilter
          label="Search"
          placeholder="Kind or description"
          value={get('q')}
          onChange={q => set({ q })}
        />
        {estates.length > 0 && (
          <>
            <ChoiceFilter
              label="Verdict"
              all="All verdicts"
              value={get('verdict')}
              onChange={verdict => set({ verdict })}
              options={verdictSchema.options.map(id => ({
                id,
                label: VERDICT_LABELS[id],
              }))}
            />
            <ChoiceFilter
              label="Estate"
              all="All estates"
              value={get('estate')}
              onChange={estate => set({ estate })}
              options={estates.map(({ name }) => ({ id: name, label: name }))}
            />
          </>
        )}
        {owners.length > 0 && (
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
        )}
      </div>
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
        <WideTable label="APIs by estate">
          <thead>
            <tr>
              <th scope="col">API</th>
              {columns.map(name => (
                <th key={name} scope="col">
                  <Link href={hrefOf({ estate: name })} weight="bold">
                    {name}
                  </Link>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, limit).map(api => (
              <tr key={api.id}>
                <th scope="row">
                  <Link href={hrefOf({ api: api.id })} weight="bold">
                    {api.kind}
                  </Link>
                  {apis.some(
                    other => other !== api && other.kind === api.kind,
                  ) && <div className={common.small}>{api.group}</div>}
                  <div className={common.small}>{notesOf(api)}</div>
                </th>
                {columns.map(name =>
                  api.estates[name] ? (
                    <Cell
                      key={name}
                      verdict={api.estates[name].verdict}
                      reason={api.estates[name].reason}
                      was={api.estates[name].lastKnown?.verdict}
                      showsReason={columns.length <= MAX_ESTATES_WITH_REASONS}
                    />
                  ) : (
                    <td key={name} />
                  ),
                )}
              </tr>
            ))}
          </tbody>
        </WideTable>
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
}
