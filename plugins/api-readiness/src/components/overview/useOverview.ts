import {
  MAX_SEARCH_LENGTH,
  type Overview,
} from 'backstage-plugin-api-readiness-common/internal';
import { useRef, useState } from 'react';
import { usePolled, type Polled } from '../../hooks/usePolled';
import { useUrlState } from '../../hooks/useUrlState';

/** The overview, for the filters in the URL. */
export function useOverview(): Polled<Overview> & { showMore(): void } {
  const [get] = useUrlState();
  const [pages, setPages] = useState(1);
  const filter = (name: string) =>
    get(name).trim().slice(0, MAX_SEARCH_LENGTH) || undefined;
  const query = {
    q: filter('q'),
    verdict: filter('verdict'),
    estate: filter('estate'),
    owner: filter('owner'),
    pages: pages > 1 ? pages : undefined,
  };
  const { data, error } = usePolled(['overview', query], client =>
    client.getOverview(query),
  );
  // Keep the last response while the next loads. Otherwise the search field would unmount and lose the focus.
  const shown = useRef(data);
  if (data || error) shown.current = data;
  return { data: shown.current, error, showMore: () => setPages(pages + 1) };
}
