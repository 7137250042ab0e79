import type { InstanceNode } from 'backstage-plugin-api-readiness-common';
import type { CSSProperties } from 'react';
import common from '../common/common.module.css';
import { Messages } from '../common/Messages';
import { StatePill } from '../common/Pill';
import styles from './instance.module.css';

/** A deeper tree's columns would be too narrow. */
const MAX_COLUMNS = 4;

interface Branch {
  node: InstanceNode;
  children: Branch[];
}

function toBranches(nodes: InstanceNode[]): Branch[] {
  const levels: Branch[][] = [[]];
  for (const node of nodes) {
    const branch = { node, children: [] };
    levels[node.depth].push(branch);
    levels[node.depth + 1] = branch.children;
  }
  return levels[0];
}

function Branches({
  branches,
  cause,
}: {
  branches: Branch[];
  cause?: InstanceNode;
}): JSX.Element {
  return (
    <>
      {branches.map(({ node, children }, index) => (
        <li key={index}>
          <div
            className={`${styles.node} ${common.tight}`}
            data-cause={node === cause && node.state === 'error'}
          >
            <p>
              <strong>{node.kind}</strong>{' '}
              <span className={`${styles.name} ${common.small}`}>
                {node.name}
              </span>
            </p>
            <p className={common.inline}>
              <StatePill state={node.state} />
              <span className={node.vendor ? undefined : common.small}>
                {' '}
                {node === cause
                  ? 'Root cause (see above)'
                  : (node.state !== 'ready' || node.vendor) && node.summary}
              </span>
            </p>
            {node !== cause && <Messages node={node} />}
          </div>
          {children.length > 0 && (
            <ul>
              <Branches branches={children} cause={cause} />
            </ul>
          )}
        </li>
      ))}
    </>
  );
}

/** An instance's objects as joined boxes. It is a nested list, so a screen reader gets the same tree. */
export function TreePicture({
  nodes,
  cause,
}: {
  nodes: InstanceNode[];
  cause?: InstanceNode;
}): JSX.Element {
  const levels = nodes.reduce(
    (most, { depth }) => Math.max(most, depth + 1),
    1,
  );
  return (
    <div
      className={styles.picture}
      style={{ '--levels': levels } as CSSProperties}
    >
      <ul
        className={levels <= MAX_COLUMNS ? styles.columns : undefined}
        aria-label="Composed objects"
      >
        <Branches branches={toBranches(nodes)} cause={cause} />
      </ul>
    </div>
  );
}
