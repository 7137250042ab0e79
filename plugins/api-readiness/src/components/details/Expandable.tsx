import { RiArrowRightSLine } from '@remixicon/react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import common from '../common/common.module.css';
import styles from './details.module.css';

interface ExpandableProps {
  summary: ReactNode;
  /** Which columns the summary has. By default, an instance's. */
  layout?: 'record' | 'item';
  /** Opens it and brings it into view, as when a link leads to it. */
  isTarget?: boolean;
  children: ReactNode;
}

/** A row of a list. Its body is only rendered, and so only loaded, while it is open. */
export function Expandable({
  summary,
  layout,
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
        <summary className={styles.summary} data-layout={layout}>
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
