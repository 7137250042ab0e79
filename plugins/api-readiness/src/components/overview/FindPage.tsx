import { Link, Text } from '@backstage/ui';
import { Navigate, useLocation } from 'react-router-dom';
import common from '../common/common.module.css';
import { ChoiceFilter, TextFilter } from '../common/Filters';
import { Loaded } from '../common/Loaded';
import { Panel } from '../common/Panel';
import { ApiList } from './ApiList';
import styles from './find.module.css';
import { IncidentLines } from './IncidentLines';
import { Results } from './Results';
import { useOverview } from './useOverview';
import { Warnings } from './Warnings';

export const PLATFORM_PATH = 'platform';

function Finder({ platformHref }: { platformHref: string }): JSX.Element {
  const state = useOverview('hide');
  const { data, filter, setFilters } = state;
  const platformLink = <Link href={platformHref}>the Platform tab</Link>;
  return (
    <>
      <Text as="h2" variant="title-small" weight="bold">
        What do you need?
      </Text>
      <Panel title="APIs" hasHiddenTitle>
        <div className={styles.search} role="search">
          <TextFilter
            label="Search"
            placeholder="Such as: postgres database"
            size="medium"
            value={filter('q')}
            onChange={q => setFilters({ q })}
          />
          <ChoiceFilter
            label="Estate"
            all="All estates"
            size="medium"
            value={filter('estate')}
            onChange={estate => setFilters({ estate })}
            options={data?.estates.map(({ name }) => ({
              id: name,
              label: name,
            }))}
          />
        </div>
        <Loaded state={state} what="the APIs">
          {overview => (
            <>
              <Warnings overview={overview}>
                Details are on {platformLink}.
              </Warnings>
              <IncidentLines overview={overview} detailsHref={platformHref} />
              {overview.total === 0 ? (
                <p className={common.muted}>
                  No API is offered yet. To find out why, open {platformLink}.
                </p>
              ) : (
                <Results overview={overview} state={state}>
                  <ApiList overview={overview} />
                </Results>
              )}
            </>
          )}
        </Loaded>
      </Panel>
    </>
  );
}

/** The first screen, where a developer finds an API. */
export function FindPage(): JSX.Element {
  const { pathname, search } = useLocation();
  const platformHref = `${pathname.replace(/\/$/, '')}/${PLATFORM_PATH}`;
  // Notifications and bookmarks link here with filters that only the platform's table has.
  const filters = new URLSearchParams(search);
  return filters.get('verdict') || filters.get('owner') ? (
    <Navigate to={platformHref + search} replace />
  ) : (
    <Finder platformHref={platformHref} />
  );
}
