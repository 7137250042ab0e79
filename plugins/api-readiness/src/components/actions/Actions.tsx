import { Button } from '@backstage/ui';
import { RiGitPullRequestLine } from '@remixicon/react';
import { useContext, type ReactNode } from 'react';
import common from '../common/common.module.css';
import { nameOf } from '../common/names';
import { Pill } from '../common/Pill';
import { ExternalLink } from '../common/text';
import { ActionDialogs, OpenDialog } from './ActionDialogs';
import styles from './actions.module.css';
import { useOwnerActions } from './useOwnerActions';

interface ActionsProps {
  /** The keys of the items that the actions change, from `actionItems`. */
  items: string[];
  /** The buttons are shown only to a user who may act on one of these APIs. */
  apis: string[];
  /** Names the item in each dialog's title and each button's accessible name. */
  subject: string;
  /** Each action's form, keyed by its button's label. Every form renders a `Proposal`. */
  forms: Record<string, ReactNode>;
}

function Buttons({
  subject,
  offered,
}: {
  subject: string;
  offered: [string, ReactNode][];
}): JSX.Element {
  const open = useContext(OpenDialog);
  return (
    <div className={common.actions}>
      {offered.map(([label, form]) => (
        <Button
          key={label}
          size="small"
          variant="secondary"
          iconStart={<RiGitPullRequestLine />}
          aria-label={`${label}: ${subject}`}
          aria-haspopup="dialog"
          onPress={() => open?.(`${label}: ${subject}`, form)}
        >
          {label}
        </Button>
      ))}
    </div>
  );
}

/** An item's open pull requests and, for its owners, a button and a dialog for each action. */
export function Actions({
  items,
  apis,
  subject,
  forms,
}: ActionsProps): JSX.Element | null {
  const { mayActOn, pending } = useOwnerActions();
  // A defect's pull request is listed for each of its APIs.
  const open = [
    ...new Map(
      pending
        .filter(({ item }) => items.includes(item))
        .map(one => [one.url, one]),
    ).values(),
  ];
  const offered = apis.some(api => mayActOn.includes(api))
    ? Object.entries(forms).filter(([, form]) => form)
    : [];
  if (open.length + offered.length === 0) return null;
  return (
    <div className={`${common.tight} ${styles.actions}`}>
      {open.map(({ url, number, title, author }) => (
        <p key={url} className={`${common.small} ${styles.pending}`}>
          <RiGitPullRequestLine size={14} aria-hidden />
          <span>
            <ExternalLink href={url}>Pull request #{number}</ExternalLink> by{' '}
            {nameOf(author)} is open: {title}
          </span>
        </p>
      ))}
      {offered.length > 0 && (
        <ActionDialogs>
          <Buttons subject={subject} offered={offered} />
        </ActionDialogs>
      )}
    </div>
  );
}

/** For the summary of a collapsed row, which cannot hold a link. */
export function PendingPill({
  items,
}: Pick<ActionsProps, 'items'>): JSX.Element | null {
  const { pending } = useOwnerActions();
  return pending.some(({ item }) => items.includes(item)) ? (
    <Pill tone="open" icon={RiGitPullRequestLine}>
      Pull request open
    </Pill>
  ) : null;
}
