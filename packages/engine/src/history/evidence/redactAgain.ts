// Hides free text in the stored values that need more than `hideFreeText`.
import type { Failure } from 'backstage-plugin-api-readiness-common';

import { uniqueBy } from '../../util/json/values';
import type { RepositoryContent } from '../../repository/types';
import { hideFreeText } from '../../util/redaction/freeText';
import type { Redactor } from '../../util/redaction/redact';

import { inSlices } from '../../util/runtime/timeSlices';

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
