import { Button, DialogTrigger, Popover } from '@backstage/ui';
import { RiInformationLine } from '@remixicon/react';
import {
  VERDICT_LABELS,
  type Readiness,
} from 'backstage-plugin-api-readiness-common/internal';
import type { ReactNode } from 'react';
import styles from './Explained.module.css';
import { TERMS, VERDICT_MEANINGS, type Term } from './glossary';
import { Pill, signOfVerdict } from './Pill';

/** A button and not a tooltip, so that it opens by keyboard and by touch too. */
function Explained({
  term,
  meaning,
  children,
}: {
  term: string;
  meaning: string;
  children: ReactNode;
}): JSX.Element {
  return (
    <DialogTrigger>
      <Button
        variant="tertiary"
        className={styles.trigger}
        aria-label={`${term}: what it means`}
      >
        {children}
      </Button>
      <Popover aria-label={term} placement="bottom start" hideArrow>
        <p className={styles.meaning}>
          <strong>{term}.</strong> {meaning}
        </p>
      </Popover>
    </DialogTrigger>
  );
}

/** Explains a term. Without children, it is an icon to put beside the term. */
export function ExplainedTerm({
  term,
  children = <RiInformationLine aria-hidden />,
}: {
  term: Term;
  children?: ReactNode;
}): JSX.Element {
  return (
    <Explained term={term} meaning={TERMS[term]}>
      {children}
    </Explained>
  );
}

export function ExplainedVerdict(
  dated: Pick<Readiness, 'verdict' | 'observedAt'>,
): JSX.Element {
  const [, [tone, icon]] = signOfVerdict(dated);
  const label = VERDICT_LABELS[dated.verdict];
  return (
    <Explained term={label} meaning={VERDICT_MEANINGS[dated.verdict]}>
      <Pill tone={tone} icon={icon}>
        <span className={styles.term}>{label}</span>
      </Pill>
    </Explained>
  );
}
