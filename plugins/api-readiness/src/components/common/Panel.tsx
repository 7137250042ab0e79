import { Card, CardBody, CardHeader, Text } from '@backstage/ui';
import { useId, type ReactNode } from 'react';
import styles from './common.module.css';
import { ExplainedTerm } from './Explained';
import { isTerm } from './glossary';

interface PanelProps {
  title: string;
  /** The title is a question. It is drawn small, so that the answer is read first. */
  isQuestion?: boolean;
  /** The title is only for screen readers, since the page's heading is right above. */
  hasHiddenTitle?: boolean;
  actions?: ReactNode;
  children: ReactNode;
}

/** A titled card. It sets the styles that everything inside relies on. */
export function Panel({
  title,
  isQuestion,
  hasHiddenTitle,
  actions,
  children,
}: PanelProps): JSX.Element {
  const id = useId();
  return (
    <section
      aria-labelledby={id}
      className={isQuestion ? `${styles.root} ${styles.question}` : styles.root}
    >
      <Card style={{ gap: isQuestion ? 0 : 'var(--bui-space-1)' }}>
        <CardHeader
          className={hasHiddenTitle ? styles.hidden : styles.panelHeader}
        >
          <Text
            as="h3"
            id={id}

            variant={isQuestion ? 'body-medium' : 'title-x-small'}
            weight="bold"
          >
            {title}
          </Text>
          {actions}
        </CardHeader>
        <CardBody className={`${styles.panelBody} ${styles.stack}`}>
          {children}
        </CardBody>
      </Card>
    </section>
  );
}

/** A title that is in the glossary gets a button that explains it. */
export function Section({
  title,
  as: Heading = 'h4',
  children,
}: {
  title: string;
  /** The heading's level. Use `h3` outside a panel, such as in a dialog or a form. */
  as?: 'h3' | 'h4';
  children: ReactNode;
}): JSX.Element {
  return (
    <div className={styles.section}>
      <div className={styles.sectionHeader}>
        <Heading className={styles.sectionTitle}>{title}</Heading>
        {isTerm(title) && <ExplainedTerm term={title} />}
      </div>
      {children}
    </div>
  );
}

export function More({
  label,
  children,
}: {
  label: string;
  children: ReactNode;
}): JSX.Element {
  return (
    <details className={styles.more}>
      <summary>{label}</summary>
      {children}
    </details>
  );
}

/** A table that scrolls sideways, by keyboard too, when it is wider than the page. */
export function WideTable({
  label,
  children,
}: {
  label: string;
  children: ReactNode;
}): JSX.Element {
  return (
    // eslint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- a scrolling area must be reachable
    <div className={styles.scroll} role="group" aria-label={label} tabIndex={0}>
      <table className={styles.table} aria-label={label}>
        {children}
      </table>
    </div>
  );
}
