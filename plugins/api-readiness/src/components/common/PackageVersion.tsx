import {
  isRange,
  isStuck,
  shortVersion,
  type EstatePackage,
} from 'backstage-plugin-api-readiness-common/internal';
import styles from './common.module.css';
import { Pill, signOfState, type Sign } from './Pill';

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

/** A range can be met by a version that is not the newest, so it is not called current. */
const RANGE_LABELS: Partial<Record<ReturnType<typeof stateOf>, string>> = {
  current: 'In range',
  drifted: 'Out of range',
};

function signOfVersion(item: EstatePackage): Sign {
  const { pinned, running, embeddedIn } = item;
  if (running && !pinned)
    return [embeddedIn ? 'Embedded' : 'Not pinned', signOfState('exists')[1]];
  const state = stateOf(item);
  const [label, look] = signOfState(state);
  return [(pinned && isRange(pinned) && RANGE_LABELS[state]) || label, look];
}

/** A package's most important state on an estate, for a cell with room for only one icon. */
export const signOfPackage = (item: EstatePackage): Sign =>
  item.healthy === false
    ? ['Unhealthy', signOfState('error')[1]]
    : signOfVersion(item);

/** The version of a package that an estate runs, and whether it matches the pin. */
export function RunningVersion({ item }: { item: EstatePackage }): JSX.Element {
  const { running, requested, healthy } = item;
  const [label, [tone, icon]] = signOfVersion(item);
  return (
    <div className={styles.tight}>
      <div className={styles.inline}>
        <Pill tone={tone} icon={icon}>
          {label}
        </Pill>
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
