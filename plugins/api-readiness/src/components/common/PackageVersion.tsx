import {
  isStuck,
  shortVersion,
  type EstatePackage,
} from 'backstage-plugin-api-readiness-common/internal';
import styles from './common.module.css';
import { Pill, signOfState, StatePill, type Sign } from './Pill';

export function Version({ image }: { image: string }): JSX.Element {
  return (
    <code title={image}>
      {image.includes('{{') ? 'a template' : shortVersion(image)}
    </code>
  );
}

/** Prefers the delivery's state, which explains a drift, to plain `drifted`. */
function stateOf({ state, delivery }: EstatePackage) {
  if (delivery?.state === 'under-way') return 'under-way';
  return delivery && isStuck(delivery) ? 'stuck' : state;
}

const withoutPin = ({ embeddedIn }: EstatePackage) =>
  embeddedIn ? 'Embedded' : 'Not pinned';

/** A package's most important state on an estate, for a cell with room for only one icon. */
export function signOfPackage(item: EstatePackage): Sign {
  if (item.healthy === false) return ['Unhealthy', signOfState('error')[1]];
  return item.pinned || !item.running
    ? signOfState(stateOf(item))
    : [withoutPin(item), signOfState('exists')[1]];
}

/** The version of a package that an estate runs, and whether it matches the pin. */
export function RunningVersion({ item }: { item: EstatePackage }): JSX.Element {
  const { pinned, running, requested, healthy } = item;
  return (
    <div className={styles.tight}>
      <div className={styles.inline}>
        {pinned || !running ? (
          <StatePill state={stateOf(item)} />
        ) : (
          <Pill>{withoutPin(item)}</Pill>
        )}
        {healthy === false && <Pill tone="bad">Unhealthy</Pill>}
        {running && <Version image={running} />}
      </div>
      {requested && (
        <span className={styles.small}>
          requested: <Version image={requested} />
        </span>
      )}
    </div>
  );
}
