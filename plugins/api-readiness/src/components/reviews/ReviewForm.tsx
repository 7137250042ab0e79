import { useApi } from '@backstage/frontend-plugin-api';
import { Alert, Button, TextAreaField } from '@backstage/ui';
import { RiLockLine } from '@remixicon/react';
import type {
  ReviewItem,
  ReviewOutcome,
} from 'backstage-plugin-api-readiness-common';
import { useState } from 'react';
import { apiReadinessApiRef } from '../../api';
import { statusCodeOf } from '../../hooks/usePolled';
import common from '../common/common.module.css';
import { reasonOf } from '../common/Loaded';
import { nameOf } from '../common/names';

export interface ReviewFormProps {
  item: ReviewItem;
  /** The page keeps the comment, because the form unmounts when its row is collapsed or filtered out. */
  comment: string;
  setComment(comment: string): void;
  onReviewed(outcome: ReviewOutcome): void;
}

export function ReviewForm({
  item,
  comment,
  setComment,
  onReviewed,
}: ReviewFormProps): JSX.Element {
  const client = useApi(apiReadinessApiRef);
  // The item is polled, so it can change while it is open. A review must be of the version that was read.
  const [read, setRead] = useState(item);
  const [problem, setProblem] = useState('');
  const [isSending, setSending] = useState(false);
  const isEdited = read.contentHash !== item.contentHash;
  const hasChanged = isEdited || read.readersHash !== item.readersHash;

  async function send(outcome: ReviewOutcome): Promise<void> {
    if (outcome === 'changes-requested' && !comment.trim()) {
      setProblem('Say in the comment what should change.');
      return;
    }
    setSending(true);
    setProblem('');
    try {
      await client.addReview({
        subject: item.id,
        contentHash: read.contentHash,
        readersHash: read.readersHash,
        outcome,
        comment,
      });
      setComment('');
      onReviewed(outcome);
    } catch (error) {
      const reason = reasonOf(error as Error);
      // Only a 4xx response proves that nothing was stored.
      setProblem(
        (statusCodeOf(error as Error) ?? 500) < 500
          ? `The review was not recorded. ${reason}.`
          : `The review may not have been recorded. ${reason}. It is safe to send it again: it counts only once.`,
      );
    } finally {
      setSending(false);
    }
  }

  if (!item.mayReview) {
    return (
      <p className={common.small}>
        <RiLockLine size={12} aria-hidden /> You do not have permission to
        review this item.{' '}
        {item.owners.length > 0
          ? `Ask ${item.owners.map(nameOf).join(' or ')}, or one of the portal's admins.`
          : "This item has no owner, so ask one of the portal's admins."}
      </p>
    );
  }
  return (
    <div className={common.tight}>
      <TextAreaField
        label="Comment"
        rows={2}
        value={comment}
        maxLength={4000}
        onChange={setComment}
      />
      {problem && <Alert role="alert" status="danger" icon title={problem} />}
      {hasChanged && (
        <Alert
          role="alert"
          status="warning"
          icon
          title={`${isEdited ? 'This item changed in Git' : 'The list of users who can read the credential changed'} while you had it open. Read it again before you review it.`}
        />
      )}
      <div className={common.actions}>
        {hasChanged ? (
          <Button
            size="small"
            variant="secondary"
            onPress={() => {
              setRead(item);
              setProblem('');
            }}
          >
            I have read it again
          </Button>
        ) : (
          <>
            <Button
              size="small"
              isDisabled={isSending || item.lastGood}
              onPress={() => send('endorsed')}
            >
              Endorse
            </Button>
            <Button
              size="small"
              variant="secondary"
              isDisabled={isSending}
              onPress={() => send('changes-requested')}
            >
              Request changes
            </Button>
          </>
        )}
        <span className={common.small}>
          A review is permanent, and changes nothing in Git.
        </span>
      </div>
    </div>
  );
}
