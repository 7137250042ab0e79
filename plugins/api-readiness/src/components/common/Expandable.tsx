import {
  Accordion,
  AccordionPanel,
  AccordionTrigger,
  BgProvider,
} from '@backstage/ui';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import common from './common.module.css';
import styles from './Expandable.module.css';

interface ExpandableProps {
  summary: ReactNode;
  /** The summary's column layout. The default suits an instance. */
  layout?: 'record' | 'item';
  /** Opens the row and scrolls to it, as when a link points to it. */
  isTarget?: boolean;
  onToggle?(isOpen: boolean): void;
  children: ReactNode;
}

/** A row of a list. Its body is only rendered, and so only loaded, while it is open. */
export function Expandable({
  summary,
  layout,
  isTarget = false,
  onToggle,
  children,
}: ExpandableProps): JSX.Element {
  const [isOpen, setOpen] = useState(isTarget);
  const row = useRef<HTMLLIElement>(null);
  // A row that the user opened is already in view, so do not scroll to it.
  const isOpenedByHand = useRef(false);
  useEffect(() => {
    if (!isTarget || isOpenedByHand.current) return;
    setOpen(true);
    row.current?.scrollIntoView?.({ block: 'nearest' });
  }, [isTarget]);
  return (
    <li ref={row}>
      <Accordion
        className={styles.row}
        isExpanded={isOpen}
        onExpandedChange={isExpanded => {
          isOpenedByHand.current = isExpanded;
          setOpen(isExpanded);
          onToggle?.(isExpanded);
        }}
      >
        <AccordionTrigger level={4}>
          <span className={styles.summary} data-layout={layout}>
            {summary}
          </span>
        </AccordionTrigger>
        <AccordionPanel>
          {isOpen && (
            <div className={`${styles.body} ${common.stack}`}>
              {/* The row has the card's background, and inputs pick their colour from it. */}
              <BgProvider bg="neutral-1">{children}</BgProvider>
            </div>
          )}
        </AccordionPanel>
      </Accordion>
    </li>
  );
}
