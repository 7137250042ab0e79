import common from '../common/common.module.css';
import { describeEstates, MAX_NAMED } from '../common/names';

/** Heads a group of estates. Many are counted, and then named in small print. */
export function EstateNames({ names }: { names: string[] }): JSX.Element {
  return (
    <>
      <strong>{describeEstates(names)}</strong>
      {names.length > MAX_NAMED && (
        <span className={common.small}>{names.join(', ')}</span>
      )}
    </>
  );
}
