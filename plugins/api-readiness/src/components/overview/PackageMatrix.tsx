import type {
  OverviewEstate,
  Pin,
} from 'backstage-plugin-api-readiness-common/internal';
import { Fragment } from 'react';
import common from '../common/common.module.css';
import { signOfPackage } from '../common/PackageVersion';
import { More, Panel, WideTable } from '../common/Panel';
import { Mark, MarkTable, MAX_LABELLED_ESTATES, Tally } from './Marks';
import styles from './overview.module.css';
import { Pins, signOfAbsence, Rollout } from './PackageCells';

const LABEL = 'Packages, pinned and running';

const keyOf = ({ kind, name }: Pick<Pin, 'kind' | 'name'>) => `${kind}/${name}`;

const labelOf = ({ name, error }: OverviewEstate) =>
  error ? `${name} (as last seen)` : name;

function rowsOf(pins: Pin[], estates: OverviewEstate[]) {
  const packages = new Map(
    [...pins, ...estates.flatMap(estate => estate.packages)].map(item => [
      keyOf(item),
      item,
    ]),
  );
  const pinned = Map.groupBy(pins, keyOf);
  const installed = estates.map(
    estate => new Map(estate.packages.map(item => [keyOf(item), item])),
  );
  return [...packages].map(([key, { name, kind }]) => {
    const own = pinned.get(key) ?? [];
    const hasManyPins = own.some(({ image }) => image !== own[0].image);
    const cells = estates.map((estate, index) => {
      const item = installed[index].get(key);
      return {
        estate,
        // An icon cannot say "as last seen", so an unreadable estate shows as unknown.
        sign:
          item && !estate.error ? signOfPackage(item) : signOfAbsence(estate),
        item,
        rollout: (
          <Rollout estate={estate} item={item} hasManyPins={hasManyPins} />
        ),
      };
    });
    return {
      key,
      cells,
      heading: (
        <>
          <strong>{name}</strong>
          <div className={common.small}>{kind}</div>
        </>
      ),
      pinned: (
        <Pins pins={own} items={cells.flatMap(({ item }) => item ?? [])} />
      ),
    };
  });
}

interface TableProps {
  rows: ReturnType<typeof rowsOf>;
  estates: OverviewEstate[];
}

function LabelledTable({ rows, estates }: TableProps): JSX.Element {
  return (
    <WideTable label={LABEL}>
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
        {rows.map(({ key, heading, pinned, cells }) => (
          <tr key={key} className={styles.stacked}>
            <th scope="row">{heading}</th>
            <td data-label="In Git">{pinned}</td>
            {cells.map(({ estate, rollout }) => (
              <td key={estate.name} data-label={labelOf(estate)}>
                {rollout}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </WideTable>
  );
}

function CompactTable({ rows, estates }: TableProps): JSX.Element {
  return (
    <MarkTable
      label={LABEL}
      corner="Package"
      estates={estates.map(({ name }) => name)}
      headingOf={(_, shortName) => shortName}
      signs={rows.flatMap(({ cells }) => cells.map(({ sign }) => sign))}
    >
      {rows.map(({ key, heading, pinned, cells }) => (
        <Fragment key={key}>
          <tr>
            <th scope="row">
              {heading}
              <Tally signs={cells.map(({ sign }) => sign)} />
            </th>
            {cells.map(({ estate: { name }, sign, item }) => (
              <Mark
                key={name}
                estate={name}
                sign={sign}
                detail={item?.running ?? undefined}
              />
            ))}
          </tr>
          <tr>
            <td colSpan={estates.length + 1}>
              <More label="Versions">
                <dl className={styles.rollouts}>
                  <div>
                    <dt>Pinned in Git</dt>
                    <dd>{pinned}</dd>
                  </div>
                  {cells.map(({ estate, rollout }) => (
                    <div key={estate.name}>
                      <dt>{labelOf(estate)}</dt>
                      <dd>{rollout}</dd>
                    </div>
                  ))}
                </dl>
              </More>
            </td>
          </tr>
        </Fragment>
      ))}
    </MarkTable>
  );
}

/** Each package's pin in Git, and its rollout on each estate. */
export function PackageMatrix({
  pins,
  estates,
}: {
  pins: Pin[];
  estates: OverviewEstate[];
}): JSX.Element | null {
  const rows = rowsOf(pins, estates);
  if (rows.length === 0) return null;
  const Table =
    estates.length > MAX_LABELLED_ESTATES ? CompactTable : LabelledTable;
  return (
    <Panel title="Packages">
      <Table rows={rows} estates={estates} />
    </Panel>
  );
}
