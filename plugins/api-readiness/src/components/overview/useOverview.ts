import {
  buildOverview,
  MAX_SEARCH_LENGTH,
  readAllPages,
  type Overview,
  type OverviewQuery,
} from 'backstage-plugin-api-readiness-common/internal';
import { useRef, useState } from 'react';
import type { ApiReadinessApi } from '../../api';
import { usePolled, type Polled } from '../../hooks/usePolled';
import { useUrlState } from '../../hooks/useUrlState';

/** For a host app's own client, written before there was `getOverview`. */
async function assemble(
  client: ApiReadinessApi,
  query: OverviewQuery,
): Promise<Overview> {
  const search = (q?: string) =>
    readAllPages(page => client.listApis({ ...page, limit: 50, q }));
  const [apis, found, estates, platform, incidents] = await Promise.all([
    search(),
    query.q ? search(query.q) : undefined,
    readAllPages(page => client.listEstates(page)),
    client.getPlatform(),
    client.listIncidents?.(),
  ]);
  return buildOverview(
    {
      apis,
      found: found ?? apis,
      estates,
      platform,
      incidents: incidents?.items ?? [],
      readinessOf: (api, estate) => api.estates[estate],
    },
    query,
  );
}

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
  const { data, error } = usePolled(
    ['overview', query],
    client => client.getOverview?.(query) ?? assemble(client, query),
  );
  // The last answer stays while the next loads, or the search would lose its focus at each word.
  const shown = useRef(data);
  if (data || error) shown.current = data;
  return { data: shown.current, error, showMore: () => setPages(pages + 1) };
}
