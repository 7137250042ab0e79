import { RiArrowRightSLine } from '@remixicon/react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import common from '../common/common.module.css';
import styles from './details.module.css';

interface ExpandableProps {
  summary: ReactNode;
  isRecord?: boolean;
  /** Opens it and brings it into view, as when a link leads to it. */
  isTarget?: boolean;
  children: ReactNode;
}

/** A row of a list. Its body is only rendered, and so only loaded, while it is open. */
export function Expandable({
  summary,
  isRecord,
  isTarget = false,
  children,
}: ExpandableProps): JSX.Element {
  const [isOpen, setOpen] = useState(isTarget);
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (!isTarget) return;
    setOpen(true);
    row.current?.scrollIntoView?.({ block: 'nearest' });
  }, [isTarget]);
  return (
    <li ref={row}>
      <details
        open={isOpen}
        onToggle={event => setOpen(event.currentTarget.open)}
      >
        <summary className={styles.summary} data-record={isRecord}>
          <RiArrowRightSLine size={16} aria-hidden />
          {summary}
        </summary>
        {isOpen && (
          <div className={`${styles.body} ${common.stack}`}>{children}</div>
        )}
      </details>
    </li>
  );
}
