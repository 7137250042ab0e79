import type { ReviewItem } from 'backstage-plugin-api-readiness-common';
import common from '../common/common.module.css';
import { Withheld } from '../common/text';
import styles from './reviews.module.css';

export function NewReaders({
  item: { newReaders, newReadersOmitted, newReadersWithheld },
}: {
  item: ReviewItem;
}): JSX.Element | null {
  if (!newReaders) return null;
  return (
    <div className={`${styles.callout} ${common.tight}`} data-tone="warning">
      <h4 className={common.sectionTitle}>New readers since the last review</h4>
      {newReaders.map(({ estate, subject, namespace }, index) => (
        <p key={index} className={styles.difference}>
          <strong>{subject}</strong>, in {namespace ?? 'every namespace'} on{' '}
          {estate}
        </p>
      ))}
      {newReadersOmitted && (
        <p className={common.small}>And {newReadersOmitted} more.</p>
      )}
      {newReadersWithheld && (
        <Withheld
          what={
            newReaders.length > 0
              ? 'Other readers are'
              : "The readers' names are"
          }
        />
      )}
    </div>
  );
}
