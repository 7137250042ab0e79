import {
  shortVersion,
  type EstatePackage,
} from 'backstage-plugin-api-readiness-common/internal';
import styles from './common.module.css';
import { Pill, StatePill } from './Pill';

export function Version({ image }: { image: string }): JSX.Element {
  return (
    <code title={image}>
      {image.includes('{{') ? 'a template' : shortVersion(image)}
    </code>
  );
}

/** The version of a package that an estate runs, and whether it matches the pin. */
export function RunningVersion({
  item: { pinned, running, requested, healthy, state },
}: {
  item: EstatePackage;
}): JSX.Element {
  return (
    <div className={styles.tight}>
      <div className={styles.inline}>
        {pinned || !running ? (
          <StatePill state={state} />
        ) : (
          <Pill>Not pinned</Pill>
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
