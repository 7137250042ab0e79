import { BgProvider } from '@backstage/ui';
import type { PreflightReason } from 'backstage-plugin-api-readiness-common';
import type { ReactNode } from 'react';
import common from '../common/common.module.css';
import { Prose } from '../common/text';
import styles from './request.module.css';

/** Sets the styles for a field of ours inside the scaffolder's form. */
export function Frame({
  label,
  children,
}: {
  label: string;
  children: ReactNode;
}): JSX.Element {
  return (
    <section
      aria-label={label}
      className={`${common.root} ${common.stack} ${styles.form}`}
    >
      {/* The scaffolder's card does not tell Backstage UI its background, so inputs would get the same colour. */}
      <BgProvider bg="neutral-1">{children}</BgProvider>
    </section>
  );
}

/** The preflight's refusals and warnings. Screen readers announce them as they appear. */
export function Notes({
  reasons,
  showsPath,
}: {
  reasons: PreflightReason[];
  showsPath?: boolean;
}): JSX.Element {
  return (
    <>
      {reasons.map(({ effect, path, message, next, overridden }) => (
        <p
          key={`${path} ${message}`}
          role={effect === 'blocks' ? 'alert' : 'status'}
          className={styles.note}
          data-effect={effect}
        >
          {overridden && <strong>Overridden: </strong>}
          {showsPath && path && (
            <>
              <code>{path}</code>:{' '}
            </>
          )}
          <Prose>{next ? `${message} ${next}` : message}</Prose>
        </p>
      ))}
    </>
  );
}
