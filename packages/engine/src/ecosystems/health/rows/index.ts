import type { GroupKind } from '../../../model/kinds';
import { memoize } from '../../../util/runtime/memoize';
import { CLOUD_ROWS } from './clouds';
import { DELIVERY_ROWS } from './delivery';
import { KUBERNETES_ROWS } from './kubernetes';
import { SERVICE_ROWS } from './services';
import type { HealthRow } from './types';

const ROWS = [
  ...KUBERNETES_ROWS,
  ...CLOUD_ROWS,
  ...DELIVERY_ROWS,
  ...SERVICE_ROWS,
];

const rowsOfGroup = memoize(group =>
  ROWS.filter(({ groups }) =>
    groups.some(
      own => own === group || (own.includes('.') && group.endsWith(`.${own}`)),
    ),
  ),
);

/** The first row that covers a kind. */
export function rowOf({ group, kind }: GroupKind): HealthRow | undefined {
  for (const row of rowsOfGroup(group))
    if (!row.kinds || row.kinds.includes(kind)) return row;
  return undefined;
}
