import type { FileDiff } from 'backstage-plugin-api-readiness-common';
import common from '../common/common.module.css';
import styles from './diff.module.css';

const TAGS: Record<string, 'ins' | 'del' | undefined> = {
  '+': 'ins',
  '-': 'del',
};

/** Each file's changed lines, as the pull request will show them. */
export function FileDiffs({ files }: { files: FileDiff[] }): JSX.Element {
  return (
    <div className={common.stack}>
      {files.map(({ path, change, diff }) => (
        <div key={path} role="group" aria-label={path} className={common.tight}>
          <p>
            <code>{path}</code> is {change}
          </p>
          <pre className={`${common.verbatim} ${styles.diff}`}>
            {diff.split('\n').map((line, index) => {
              const Line = TAGS[line[0]] ?? 'span';
              return <Line key={index}>{line}</Line>;
            })}
          </pre>
        </div>
      ))}
    </div>
  );
}
