import {
  MAX_SEARCH_LENGTH,
  type Overview,
  type OverviewQuery,
} from 'backstage-plugin-api-readiness-common/internal';
import { useRef } from 'react';
import { usePolled, type Polled } from '../../hooks/usePolled';
import { useUrlState } from '../../hooks/useUrlState';

type Filter = 'q' | 'verdict' | 'estate' | 'owner';

export interface OverviewState extends Polled<Overview> {
  /** `data` is the response for the filters that were set before. */
  isLoading: boolean;
  filter(name: Filter): string;
  setFilters(changes: Partial<Record<Filter, string>>): void;
  showMore(): void;
}

/** The overview, for the filters and the number of pages in the URL, so that Back returns to the same rows. */
export function useOverview(
  internal?: OverviewQuery['internal'],
): OverviewState {
  const [get, set] = useUrlState();
  const pages = /^[1-9]\d{0,3}$/.test(get('pages')) ? Number(get('pages')) : 1;
  const asked = (name: Filter) =>
    get(name).trim().slice(0, MAX_SEARCH_LENGTH) || undefined;
  const query = {
    q: asked('q'),
    verdict: asked('verdict'),
    estate: asked('estate'),
    owner: asked('owner'),
    internal,
    pages: pages > 1 ? pages : undefined,
  };
  const { data, error } = usePolled(['overview', query], client =>
    client.getOverview(query),
  );
  // Keep the last response while the next loads. Otherwise the search field would unmount and lose the focus.
  const shown = useRef(data);
  if (data || error) shown.current = data;
  return {
    data: shown.current,
    error,
    isLoading: !data && !error,
    filter: get,
    setFilters: changes => set({ ...changes, pages: '' }),
    showMore: () => set({ pages: String(pages + 1) }),
  };
}
