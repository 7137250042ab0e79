// Hides free text in the stored values that need more than `hideFreeText`.
import type { Failure } from 'backstage-plugin-api-readiness-common';
import { fingerprint } from '../json/fingerprint';
import { uniqueBy } from '../json/values';
import type { RepositoryContent } from '../platform/types';
import { hideFreeText } from '../redaction/freeText';
import type { Redactor } from '../redaction/redact';
import type { StoredReview } from '../reviews/queue';
import { inSlices } from '../runtime/timeSlices';

/** Texts that differed only by a secret are shown once. */
export function hideInFailure(failure: Failure, redact: Redactor): Failure {
  const hidden = hideFreeText(failure, redact);
  if (hidden === failure) return failure;
  const { message, latestMessage, warnings } = hidden;
  return {
    ...hidden,
    latestMessage: latestMessage === message ? undefined : latestMessage,
    warnings: uniqueBy(warnings, warning => JSON.stringify(warning)),
  };
}

function* contentSteps(content: RepositoryContent, redact: Redactor) {
  let result = content;
  for (const [key, list] of Object.entries(content)) {
    const items: unknown[] = Array.isArray(list) ? list : [];
    const hidden: unknown[] = [];
    for (const item of items) yield hidden.push(hideFreeText(item, redact));
    if (hidden.some((item, index) => item !== items[index]))
      result = { ...result, [key]: hidden };
  }
  return result;
}

/** A repository may hold megabytes of text, so this yields to the event loop. */
export const hideInContent = (
  content: RepositoryContent,
  redact: Redactor,
): Promise<RepositoryContent> => inSlices(contentSteps(content, redact));

const PROSE_FIELDS = new Set(
  'title rule summary quote explanation because revisit body'.split(' '),
);
const LIST_FIELDS = new Set(
  'rejected decisions resumeSteps openCriteria'.split(' '),
);
/** What `subjectsOf` puts before each item of a list. */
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

/** A review stays a review of the same thing, which is now hidden alike in the copy of Git. */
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
