import { TablePagination } from '@backstage/ui';
import type { Page, PageQuery } from 'backstage-plugin-api-readiness-common';
import { useState, type ReactNode } from 'react';
import type { ApiReadinessApi } from '../../api';
import { statusCodeOf, usePolled } from '../../hooks/usePolled';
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
  /** Names what is hidden from a user without `details.read` (`all`), or with it for only some items (`some`). */
  withheld?: { all: string; some: string };
  empty: string;
  /** Drawn above the page's items. */
  above?(items: T[], droppedAt?: string): ReactNode;
  onPageChange?(): void;
  children(item: T, reload: () => void): ReactNode;
}

/** A search of many rows can end a page early. This reads on until the page is full. */
async function readWholePage<T>(
  read: (page: PageQuery) => Promise<Page<T>>,
  cursor?: string,
): Promise<Page<T>> {
  let page = await read({ limit: PAGE_SIZE, cursor });
  while (
    page.isTotalPartial &&
    page.nextCursor &&
    page.items.length < PAGE_SIZE
  ) {
    const { items, nextCursor } = await read({
      limit: PAGE_SIZE - page.items.length,
      cursor: page.nextCursor,
    });
    page = { ...page, items: [...page.items, ...items], nextCursor };
  }
  return page;
}

function Pages<T>({
  label,
  query,
  load,
  withheld,
  empty,
  above,
  onPageChange,
  children,
}: PagedProps<T>): JSX.Element {
  const [cursors, setCursors] = useState<string[]>([]);
  const page = { limit: PAGE_SIZE, cursor: cursors.at(-1) };
  // Part of the cache key. A cached response for a later page could wrongly say that it is past the end.
  const [visit, setVisit] = useState(0);
  const state = usePolled([label, query, page, page.cursor && visit], client =>
    readWholePage(part => load(client, part), page.cursor),
  );
  const first = cursors.length * PAGE_SIZE;
  // The list has shrunk, or has lost the item that the cursor names.
  const isPastEnd =
    cursors.length > 0 &&
    (statusCodeOf(state.error) === 400 ||
      (state.data &&
        (state.data.items.length === 0 ||
          (!state.data.isTotalPartial && state.data.total <= first))));
  if (isPastEnd) setCursors([]);
  const goToPage = (next: string[]) => {
    setCursors(next);
    setVisit(Date.now());
    onPageChange?.();
  };
  const what = label.toLowerCase();
  return (
    <Loaded
      state={state}
      what={`the ${what}`}
      refusals={{ 403: withheld && <Withheld what={withheld.all} /> }}
    >
      {({
        items,
        total,
        isTotalPartial,
        nextCursor,
        restricted,
        droppedAt,
      }) => (
        <>
          {above?.(items, droppedAt)}
          {items.length === 0 && (
            <p className={common.muted}>
              {restricted
                ? 'There are none that you have permission to see.'
                : empty}
            </p>
          )}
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
                getLabel={() =>
                  `${first + 1}–${first + items.length} of ${isTotalPartial ? `at least ${Math.max(total, first + items.length)}` : total} ${what}`
                }
                hasPreviousPage={cursors.length > 0}
                hasNextPage={Boolean(nextCursor)}
                onPreviousPage={() => goToPage(cursors.slice(0, -1))}
                onNextPage={() =>
                  nextCursor && goToPage([...cursors, nextCursor])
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
