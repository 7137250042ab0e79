import {
  isRange,
  isStuck,
  type OverviewEstate,
  type EstatePackage,
  type Pin,
} from 'backstage-plugin-api-readiness-common/internal';
import { ShortTimestamp } from '../common/Age';
import common from '../common/common.module.css';
import { DeliveryMessage, DeliverySentence } from '../common/Delivery';
import { listNames } from '../common/names';
import { RunningVersion, Version } from '../common/PackageVersion';
import { signOfVerdict, type Sign } from '../common/Pill';
import { ExternalLink } from '../common/text';
import styles from './overview.module.css';

/** The state to show for a package that was not seen on an estate. */
export function signOfAbsence({ error, observedAt }: OverviewEstate): Sign {
  return error || !observedAt
    ? ['Unknown', signOfVerdict({ verdict: 'unknown' })[1]]
    : signOfVerdict({ verdict: 'not-installed' });
}

export function Pins({
  pins,
  items,
}: {
  pins: Pin[];
  /** The package, on each estate that has it. */
  items: EstatePackage[];
}): JSX.Element {
  const project = items.find(item => item.embeddedIn)?.embeddedIn;
  return (
    <div className={common.tight}>
      {pins.length === 0 && (
        <span className={common.muted}>
          {project ? `Built with ${project}` : 'No pin'}
        </span>
      )}
      {[...Map.groupBy(pins, pin => pin.image)].map(([image, same]) => {
        const requirers = [
          ...new Set(same.flatMap(pin => pin.dependencyOf ?? [])),
        ];
        // Each overlay may have merged this version at a different time. Show the earliest.
        const [mergedAt] = items
          .flatMap(item => (item.pinned === image && item.mergedAt) || [])
          .sort((a, b) => Date.parse(a) - Date.parse(b));
        return (
          <div key={image}>
            <ExternalLink href={same[0].url}>
              <Version image={image} />
            </ExternalLink>
            {requirers.length > 0 && (
              <div className={common.small}>
                Required by {listNames(requirers)}
              </div>
            )}
            {mergedAt && (
              <div className={common.small}>
                Merged <ShortTimestamp time={mergedAt} />
              </div>
            )}
          </div>
        );
      })}
    </div>
  );
}

export function Rollout({
  estate,
  item,
  hasManyPins,
}: {
  estate: OverviewEstate;
  item?: EstatePackage;
  hasManyPins: boolean;
}): JSX.Element {
  if (!item)
    return <span className={common.muted}>{signOfAbsence(estate)[0]}</span>;
  const { pinned, state, runningSince, delivery } = item;
  return (
    <div className={`${common.tight} ${styles.rollout}`}>
      <RunningVersion item={item} />
      {runningSince && (
        <p className={common.small}>
          Running since <ShortTimestamp time={runningSince} />
        </p>
      )}
      {hasManyPins && pinned && state !== 'current' && (
        <p className={common.small}>
          {isRange(pinned) ? 'Needs' : 'Pinned to'} <Version image={pinned} />
        </p>
      )}
      {delivery && (
        <>
          <p className={isStuck(delivery) ? undefined : common.small}>
            <DeliverySentence delivery={delivery} />
          </p>
          {isStuck(delivery) && <DeliveryMessage delivery={delivery} />}
        </>
      )}
    </div>
  );
}
