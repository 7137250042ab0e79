import type { ReactNode } from 'react';

import common from './common.module.css';

/** The filters of the list that follows them. They are hidden if the list is empty although none is set. */
export function ListFilters({
  isAnySet,
  children,
}: {
  isAnySet: boolean;
  children: ReactNode;
}): JSX.Element {
  return (
    <div className={`${common.filters} ${isAnySet ? '' : common.unset}`}>
      {children}
    </div>
  );
}
