import { TablePagination } from '@backstage/ui';
import type { Page, PageQuery } from 'backstage-plugin-api-readiness-common';
import { useState, type ReactNode } from 'react';
import type { ApiReadinessApi } from '../../api';
import { usePolled } from '../../hooks/usePolled';
import common from './common.module.css';
import { Loaded } from './Loaded';
import { Withheld } from './text';

const PAGE_SIZE = 20;

interface PagedProps<T> {
  /** The list's name, such as "Instances". */
  label: string;
  /** The list's filters. When they change, it returns to the first page. */
  query: object;
  load(client: ApiReadinessApi, page: PageQuery): Promise<Page<T>>;
  /** What is withheld without `details.read`, and with only some of it. */
  withheld?: { all: string; some: string };
  empty: string;
  children(item: T, reload: () => void): ReactNode;
}

function Pages<T>({
  label,
  query,
  load,
  withheld,
  empty,
  children,
}: PagedProps<T>): JSX.Element {
  const [cursors, setCursors] = useState<string[]>([]);
  const page = { limit: PAGE_SIZE, cursor: cursors.at(-1) };
  const state = usePolled([label, query, page], client => load(client, page));
  const first = cursors.length * PAGE_SIZE;
  const what = label.toLowerCase();
  return (
    <Loaded
      state={state}
      what={`the ${what}`}
      refusals={{ 403: withheld && <Withheld what={withheld.all} /> }}
    >
      {({ items, total, nextCursor, restricted }) => (
        <>
          {items.length === 0 && <p className={common.muted}>{empty}</p>}
          {items.length > 0 && (
            <ul className={common.rows} aria-label={label}>
              {items.map(item => children(item, state.reload))}
            </ul>
          )}
          {restricted && withheld && <Withheld what={withheld.some} />}
          {(nextCursor || cursors.length > 0) && (
            <nav aria-label={`Pages of ${what}`}>
              <TablePagination
                pageSize={PAGE_SIZE}
                showPageSizeOptions={false}
                totalCount={total}
                showPaginationLabel={items.length > 0}
                getLabel={() =>
                  `${first + 1}–${first + items.length} of ${total} ${what}`
                }
                hasPreviousPage={cursors.length > 0}
                hasNextPage={Boolean(nextCursor)}
                onPreviousPage={() => setCursors(cursors.slice(0, -1))}
                onNextPage={() =>
                  nextCursor && setCursors([...cursors, nextCursor])
                }
              />
            </nav>
          )}
        </>
      )}
    </Loaded>
  );
}

/** A list of details that the backend serves a page at a time. */
export function Paged<T>(props: PagedProps<T>): JSX.Element {
  return <Pages key={JSON.stringify(props.query)} {...props} />;
}
