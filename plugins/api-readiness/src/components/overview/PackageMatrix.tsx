import {
  isStuck,
  type Estate,
  type EstatePackage,
  type Pin,
} from 'backstage-plugin-api-readiness-common/internal';
import { ShortTimestamp } from '../common/Age';
import common from '../common/common.module.css';
import { DeliveryMessage, DeliverySentence } from '../common/Delivery';
import { RunningVersion, Version } from '../common/PackageVersion';
import { Panel, WideTable } from '../common/Panel';
import { ExternalLink } from '../common/text';
import styles from './overview.module.css';

const keyOf = ({ kind, name }: Pick<Pin, 'kind' | 'name'>) => `${kind}/${name}`;

const labelOf = ({ name, error }: Estate) =>
  error ? `${name} (as last seen)` : name;

const packageOn = ({ packages }: Estate, key: string) =>
  packages.find(item => keyOf(item) === key);

function PinCell({
  pins,
  items,
}: {
  pins: Pin[];
  /** The package, on each estate that has it. */
  items: EstatePackage[];
}): JSX.Element {
  return (
    <td data-label="In Git">
      <div className={common.tight}>
        {pins.length === 0 && <span className={common.muted}>No pin</span>}
        {pins.map(({ image, url }) => {
          // Overlays can get one version at different times.
          const [mergedAt] = items
            .flatMap(item => (item.pinned === image && item.mergedAt) || [])
            .sort((a, b) => Date.parse(a) - Date.parse(b));
          return (
            <div key={image}>
              <ExternalLink href={url}>
                <Version image={image} />
              </ExternalLink>
              {mergedAt && (
                <div className={common.small}>
                  Merged <ShortTimestamp time={mergedAt} />
                </div>
              )}
            </div>
          );
        })}
      </div>
    </td>
  );
}

function EstateCell({
  estate,
  item,
  hasManyPins,
}: {
  estate: Estate;
  item?: EstatePackage;
  hasManyPins: boolean;
}): JSX.Element {
  if (!item)
    return (
      <td data-label={labelOf(estate)} className={common.muted}>
        {estate.error || !estate.observedAt ? 'Not known' : 'Not installed'}
      </td>
    );
  const { pinned, state, runningSince, delivery } = item;
  return (
    <td data-label={labelOf(estate)}>
      <div className={`${common.tight} ${styles.way}`}>
        <RunningVersion item={item} />
        {runningSince && (
          <p className={common.small}>
            Running since <ShortTimestamp time={runningSince} />
          </p>
        )}
        {hasManyPins && pinned && state !== 'current' && (
          <p className={common.small}>
            Its pin is <Version image={pinned} />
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
    </td>
  );
}

/** Each pin's way from Git across the estates. */
export function PackageMatrix({
  pins,
  estates,
}: {
  pins: Pin[];
  estates: Estate[];
}): JSX.Element | null {
  const packages = new Map(
    [...pins, ...estates.flatMap(estate => estate.packages)].map(item => [
      keyOf(item),
      item,
    ]),
  );
  if (packages.size === 0) return null;
  return (
    <Panel title="Packages">
      <WideTable label="Packages, pinned and running">
        <thead className={styles.columns}>
          <tr>
            <th scope="col">Package</th>
            <th scope="col">Pinned in Git</th>
            {estates.map(estate => (
              <th key={estate.name} scope="col">
                {labelOf(estate)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...packages].map(([key, { name, kind }]) => {
            const versions = new Map(
              pins
                .filter(pin => keyOf(pin) === key)
                .map(pin => [pin.image, pin]),
            );
            return (
              <tr key={key} className={styles.package}>
                <th scope="row">
                  <strong>{name}</strong>
                  <div className={common.small}>{kind}</div>
                </th>
                <PinCell
                  pins={[...versions.values()]}
                  items={estates.flatMap(
                    estate => packageOn(estate, key) ?? [],
                  )}
                />
                {estates.map(estate => (
                  <EstateCell
                    key={estate.name}
                    estate={estate}
                    item={packageOn(estate, key)}
                    hasManyPins={versions.size > 1}
                  />
                ))}
              </tr>
            );
          })}
        </tbody>
      </WideTable>
    </Panel>
  );
}
