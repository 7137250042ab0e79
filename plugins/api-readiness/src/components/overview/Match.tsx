import type { OverviewRow } from 'backstage-plugin-api-readiness-common/internal';
import common from '../common/common.module.css';

/** Why the search found an API. */
export function Match({
  match: { type, id, text },
}: Required<Pick<OverviewRow, 'match'>>): JSX.Element {
  return (
    <div className={common.small}>
      Found in {id ? `${type} ${id}` : `its ${type}`}: <q>{text}</q>
    </div>
  );
}
