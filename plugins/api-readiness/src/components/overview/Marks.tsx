// The compact table for many estates: a narrow column for each, with an icon instead of a labelled pill.
import type { ReactNode } from 'react';
import common from '../common/common.module.css';
import { WideTable } from '../common/Panel';
import { Pill, type Sign } from '../common/Pill';
import styles from './marks.module.css';
import { shortNames } from './shortNames';

/** With more estates than this, the columns are too narrow for labels. */
export const MAX_LABELLED_ESTATES = 5;
/** Up to this many estate names fit above their columns without being rotated. */
const MAX_HORIZONTAL_NAMES = 8;

export function Mark({
  sign: [label, [tone, Icon]],
  estate,
  detail,
}: {
  sign: Sign;
  estate: string;
  detail?: string;
}): JSX.Element {
  return (
    <td
      className={styles.cell}
      title={`${label} on ${estate}. ${detail ?? ''}`.trim()}
    >
      <span
        className={`${common.pill} ${styles.mark}`}
        data-tone={tone}
        role="img"
        aria-label={label}
      >
        <Icon size={16} aria-hidden />
      </span>
    </td>
  );
}

/** A row's marks in words, such as "2 blocked, 18 usable". The rarest come first. */
export function Tally({ signs }: { signs: Sign[] }): JSX.Element {
  const counts = [...Map.groupBy(signs, ([label]) => label)]
    .sort(([, a], [, b]) => a.length - b.length)
    .map(([label, group]) => `${group.length} ${label.toLowerCase()}`);
  return <div className={styles.tally}>{counts.join(', ')}</div>;
}

interface MarkTableProps {
  label: string;
  /** The heading of the first column. */
  corner: string;
  estates: string[];
  headingOf(estate: string, shortName: string): ReactNode;
  /** The states in all rows, for the legend. */
  signs: Sign[];
  children: ReactNode;
}

export function MarkTable({
  label,
  corner,
  estates,
  headingOf,
  signs,
  children,
}: MarkTableProps): JSX.Element {
  const heads = shortNames(estates);
  return (
    <div
      className={`${common.tight} ${styles.marks}`}
      data-few={estates.length <= MAX_HORIZONTAL_NAMES || undefined}
    >
      <WideTable label={label}>
        <thead>
          <tr>
            <th scope="col">{corner}</th>
            {estates.map((name, index) => (
              <th key={name} scope="col" className={styles.cell} title={name}>
                <span className={styles.name}>
                  {headingOf(name, heads[index])}
                </span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </WideTable>
      <div className={common.inline} role="group" aria-label="Key">
        {[...new Map(signs)].map(([name, [tone, icon]]) => (
          <Pill key={name} tone={tone} icon={icon}>
            {name}
          </Pill>
        ))}
      </div>
    </div>
  );
}
