import { redactError, type Redactor } from '../../util/redaction/redact';
import { ROLLBACK } from './denials/advice';
import { diagnose, namesAuthority } from './denials/diagnose';
import { withoutPasswords } from './denials/echo';
import { onOneLine, unwrap } from './denials/normalise';
import { separateDenials } from './denials/separate';
import type { Explanation } from './denials/types';
import { FAILURES } from './failures';
import type { Failure } from './failures/types';
import { matchCause, type Cause, type RecognisedCause } from './table';

interface Reading {
  /** The error, redacted, unescaped and on one line. */
  text: string;
  explanation: Explanation;
  /** The row of the table that matched. */
  cause?: RecognisedCause;
}

const adviceOf = ({ id, actor, summary, action }: RecognisedCause) => ({
  causeId: id,
  actor,
  summary,
  likelyCauses: [],
  commands: [],
  fix: action,
});

/** Keeps the facts that were read from the message, and replaces the advice. */
function asModuleCause(
  known: RecognisedCause,
  { cause, fixManifest, escalate, ...facts }: Explanation,
): Explanation {
  return {
    ...facts,
    ...adviceOf(known),
    rbacWillNotFix: facts.rbacWillNotFix && facts.authority !== 'none',
  };
}

function asFailure(
  known: RecognisedCause,
  { authority, rollback = ROLLBACK.cannotTell }: Failure,
  claimed: Explanation,
): Explanation {
  // The row says who is not answering, and the network fault says how.
  if (claimed.authority === 'network' && !authority)
    return { ...claimed, ...adviceOf(known), commands: claimed.commands };
  return {
    authority: authority ?? 'none',
    requestId: claimed.requestId,
    ...adviceOf(known),
    rbacWillNotFix: authority !== 'kubernetes-rbac',
    rollback,
  };
}

/** Tries the modules' rows, then the denials, then our own rows. A row of ours may overrule a denial. */
function readAsOne(
  message: string,
  redact: Redactor,
  moduleCauses: readonly Cause[],
): Reading {
  const claimed = diagnose(message, redact);
  const text = withoutPasswords(
    redactError(onOneLine(redact(unwrap(redact(message)))), redact),
  );
  const { cause } = matchCause(text, moduleCauses) ?? {};
  if (cause) return { text, cause, explanation: asModuleCause(cause, claimed) };

  const failure = matchCause(
    text,
    namesAuthority(claimed)
      ? FAILURES.filter(row => row.overrules?.includes(claimed.authority))
      : FAILURES,
  );
  return {
    text,
    cause: failure?.cause,
    explanation: failure
      ? asFailure(failure.cause, failure.row, claimed)
      : claimed,
  };
}

/** A text with several denials is read as its first, with the rest in `otherDenials`. */
export function readError(
  message: string,
  redact: Redactor,
  moduleCauses: readonly Cause[],
): Reading {
  const whole = readAsOne(message, redact, moduleCauses);
  if (!whole.cause && !namesAuthority(whole.explanation)) return whole;
  const [first, ...others] = separateDenials(
    redactError(unwrap(redact(message)), redact),
  ).map(part => readAsOne(part, redact, moduleCauses));
  if (!first) return whole;
  const otherDenials = others.map(({ explanation }) => explanation);
  return {
    ...first,
    text: whole.text,
    explanation: { ...first.explanation, otherDenials },
  };
}
