import type { Estate, Pin } from 'backstage-plugin-api-readiness-common';
import common from '../common/common.module.css';
import { RunningVersion, Version } from '../common/PackageVersion';
import { Panel, WideTable } from '../common/Panel';
import { ExternalLink } from '../common/text';

const keyOf = ({ kind, name }: Pick<Pin, 'kind' | 'name'>) => `${kind}/${name}`;

function PackageCell({
  estate,
  packageKey,
}: {
  estate: Estate;
  packageKey: string;
}): JSX.Element {
  const item = estate.packages.find(
    candidate => keyOf(candidate) === packageKey,
  );
  if (!item)
    return (
      <td className={common.muted}>
        {estate.error || !estate.observedAt ? 'Not known' : 'Not installed'}
      </td>
    );
  return (
    <td>
      <RunningVersion item={item} />
    </td>
  );
}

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
        <thead>
          <tr>
            <th scope="col">Package</th>
            <th scope="col">Pinned in Git</th>
            {estates.map(({ name, error }) => (
              <th key={name} scope="col">
                {name}
                {error && ' (as last seen)'}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...packages].map(([key, { name, kind }]) => (
            <tr key={key}>
              <th scope="row">
                <strong>{name}</strong>
                <div className={common.small}>{kind}</div>
              </th>
              <td>
                {[
                  ...new Map(
                    pins
                      .filter(pin => keyOf(pin) === key)
                      .map(pin => [pin.image, pin]),
                  ).values(),
                ].map(pin => (
                  <div key={pin.image}>
                    <ExternalLink href={pin.url}>
                      <Version image={pin.image} />
                    </ExternalLink>
                  </div>
                ))}
              </td>
              {estates.map(estate => (
                <PackageCell
                  key={estate.name}
                  estate={estate}
                  packageKey={key}
                />
              ))}
            </tr>
          ))}
        </tbody>
      </WideTable>
    </Panel>
  );
}
