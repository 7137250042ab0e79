import type { ReviewInput } from 'backstage-plugin-api-readiness-common';
import { fingerprint } from '../../util/json/fingerprint';
import {
  acceptedReaders,
  reviewsOf,
  type ReviewContext,
  type StoredReview,
} from './queue';
import { newReaders, readersOf } from './readers';
import { subjectsOf } from './subjects';

/** Within this time, an identical review is a retry. Later it is a new review, and resets when the next is due. */
const RETRY_WINDOW = 60 * 60_000;

/**
 * The review to store, and a key that is equal on every replica that gets the same request.
 * `earlier` is set if this is a retry of a review whose response was lost.
 */
export function recordReview(
  { readersHash, ...input }: ReviewInput & { author: string },
  { platform, statuses, reviews, now }: ReviewContext,
): { review: StoredReview; key: string; earlier?: StoredReview } | undefined {
  const subject = subjectsOf(platform).find(({ id }) => id === input.subject);
  if (!subject) return undefined;
  const history = reviewsOf(subject, reviews);
  const seen = readersOf(subject, statuses);
  const own = history.filter(({ author }) => author === input.author);
  const last = own.at(-1);
  const isRetry =
    last &&
    last.contentHash === input.contentHash &&
    last.outcome === input.outcome &&
    last.comment === input.comment &&
    now.getTime() - Date.parse(last.at) < RETRY_WINDOW &&
    // After a colleague's opposite review, or with new readers, an identical review is a new decision.
    history.at(-1)?.outcome === last.outcome &&
    (readersHash
      ? readersHash === last.readersHash
      : newReaders(acceptedReaders(last, seen), seen).length === 0);
  return {
    review: {
      ...input,
      at: now.toISOString(),
      content: subject.content,
      ...(subject.content.exposes && {
        readers: { ...acceptedReaders(history.at(-1), seen), ...seen },
        readersHash,
      }),
    },
    key: fingerprint([input, own.length]),
    earlier: isRetry ? last : undefined,
  };
}
