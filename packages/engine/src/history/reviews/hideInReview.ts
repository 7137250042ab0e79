import { fingerprint } from '../../util/json/fingerprint';
import type { Redactor } from '../../util/redaction/redact';
import type { StoredReview } from './queue';

const PROSE_FIELDS = new Set(
  'title rule summary quote explanation because revisit body'.split(' '),
);
const LIST_FIELDS = new Set(
  'rejected decisions resumeSteps openCriteria'.split(' '),
);
/** The prefix that `subjectsOf` gives each item of a list. */
const LIST_ITEM = /^(- |\d+\. |\d{4}-\d\d-\d\d )?(.+)$/gm;

function hideInField(field: string, text: string, redact: Redactor): string {
  if (PROSE_FIELDS.has(field)) return redact(text);
  return LIST_FIELDS.has(field)
    ? text.replace(
        LIST_ITEM,
        (_, lead: string | undefined, item: string) =>
          (lead ?? '') + redact(item),
      )
    : text;
}

/** Redacts a review so that it stays current: its content is redacted in the same way as the stored copy of Git. */
export function hideInReview(
  review: StoredReview,
  redact: Redactor,
): StoredReview {
  const { subject, content, contentHash } = review;
  const fields = Object.entries(content).map(
    ([field, text]) => [field, hideInField(field, text, redact)] as const,
  );
  const comment = review.comment && redact(review.comment);
  if (
    comment === review.comment &&
    fields.every(([field, text]) => text === content[field])
  )
    return review;
  const hidden = Object.fromEntries(fields);
  // A criterion keeps the hash of its wording when it is hidden.
  const isHashOfContent =
    !subject.startsWith('criterion:') && contentHash === fingerprint(content);
  return {
    ...review,
    comment,
    content: hidden,
    contentHash: isHashOfContent ? fingerprint(hidden) : contentHash,
  };
}
