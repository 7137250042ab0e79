import type { ComposedResource } from 'backstage-plugin-api-readiness-common/internal';
import common from '../common/common.module.css';
import { Pill, type Tone } from '../common/Pill';

const FATES: Record<NonNullable<ComposedResource['fate']>, [string, Tone]> = {
  destroyed: ['Destroyed', 'bad'],
  kept: ['Kept', 'good'],
  held: ['Held', 'warning'],
  deleted: ['Deleted', 'plain'],
  absent: ['Absent', 'plain'],
  unknown: ['Unknown', 'unknown'],
};

/** What a delete does to each composed resource. */
export function ComposedFates({
  composed,
}: {
  composed?: ComposedResource[];
}): JSX.Element {
  if (!composed)
    return (
      <p>
        Unknown: the instance has not been seen on the estate, or is hidden from
        you.
      </p>
    );
  const objects = composed.filter(({ vendor }) => !vendor);
  if (objects.length === 0) return <p>No composed resources have been seen.</p>;
  return (
    <>
      <p>
        These objects are deleted too. “Destroyed” and “Kept” say what happens
        to the cloud resource behind one, by its policies as last seen.
      </p>
      <ul className={common.list} aria-label="Composed objects">
        {objects.map(({ kind, name, depth, fate, fateReason }, index) => {
          const [label, tone] = FATES[fate ?? 'unknown'];
          return (
            <li key={index} style={{ marginLeft: `${depth - 1}em` }}>
              <div className={common.inline}>
                <Pill tone={tone}>{label}</Pill>
                <span>
                  <strong>{kind}</strong> {name}
                </span>
              </div>
              <p className={common.small}>{fateReason}</p>
            </li>
          );
        })}
      </ul>
    </>
  );
}
