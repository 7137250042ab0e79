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
  /** Which columns the summary has. By default, an instance's. */
  layout?: 'record' | 'item';
  /** Opens it and brings it into view, as when a link leads to it. */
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
  // A row that becomes the target by being pressed is in view already.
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
