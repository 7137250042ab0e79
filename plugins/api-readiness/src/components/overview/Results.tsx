import { Button } from '@backstage/ui';
import {
  countOf,
  type Overview,
} from 'backstage-plugin-api-readiness-common/internal';
import type { ReactNode } from 'react';
import common from '../common/common.module.css';
import styles from './overview.module.css';
import type { OverviewState } from './useOverview';

/** What surrounds the rows: how many match, whether they are being replaced, and a way to more. */
export function Results({
  overview: { rows, matching, total },
  state: { isLoading, setFilters, showMore },
  children,
}: {
  overview: Overview;
  state: OverviewState;
  children: ReactNode;
}): JSX.Element {
  const count = `${matching < total ? `${matching} of ` : ''}${countOf(total, 'API')}`;
  return (
    <div className={common.tight}>
      <p role="status" className={common.small}>
        {isLoading ? 'Loading…' : count}
      </p>
      <div
        className={`${common.stack} ${styles.results}`}
        aria-busy={isLoading}
      >
        {rows.length > 0 ? (
          children
        ) : (
          <p className={common.actions}>
            No API matches.
            <Button
              size="small"
              variant="secondary"
              onPress={() =>
                setFilters({ q: '', verdict: '', estate: '', owner: '' })
              }
            >
              Clear the filters
            </Button>
          </p>
        )}
        {matching > rows.length && (
          <div>
            <Button
              size="small"
              variant="secondary"
              isPending={isLoading}
              onPress={showMore}
            >
              Show more ({matching - rows.length} left)
            </Button>
          </div>
        )}
      </div>
    </div>
  );
}
