import { redactError, type Redactor } from '../../util/redaction/redact';
import { matchDenial, namesAuthority, overrule } from './matchRule';
import { ruleOf, type Cause } from './moduleCauses';
import { onOneLine, unwrap } from './normalise';
import { separateDenials } from './separateDenials';
import { REPORTED_FACTS, type Explanation } from './types';
import { say, type Match } from './wording';

interface Reading {
  /** The error, redacted, unescaped and on one line. */
  text: string;
  /** One for each different denial in the error, or else one for all of it. */
  matches: Match[];
}

/** Finds the rules that an error matches. */
export function readError(
  message: string,
  redact: Redactor,
  moduleCauses: readonly Cause[],
): Reading {
  const moduleRules = moduleCauses.map(ruleOf);
  const clean = (text: string) => redactError(onOneLine(text), redact);
  function match(lines: string, text = clean(lines)): Match {
    const denial = matchDenial(text);
    // A terminal breaks lines in the middle of words.
    const rejoined =
      !namesAuthority(denial) &&
      lines.includes('\n') &&
      matchDenial(clean(lines.replaceAll('\n', '')));
    return overrule(
      rejoined && namesAuthority(rejoined) ? rejoined : denial,
      text,
      moduleRules,
    );
  }

  // Unescaping may reveal a secret, and the redactor needs the line breaks to recognise a wrapped one.
  const lines = redactError(unwrap(redact(message)), redact);
  const text = clean(lines);
  const whole = match(lines, text);
  const parts =
    whole.advice.id || namesAuthority(whole) ? separateDenials(lines) : [];
  return {
    text,
    matches: parts.length > 0 ? parts.map(part => match(part)) : [whole],
  };
}

/** A match in words: who refused what, and what would help. */
export function explanationOf(match: Match): Explanation {
  const { advice, facts } = match;
  const { authority, actor, cause, escalate, general } = advice;
  const optional = {
    ...Object.fromEntries(REPORTED_FACTS.map(key => [key, facts[key]])),
    causeId: advice.id,
    actor,
    cause: cause && say(cause, match),
    fixManifest: advice.fixManifest?.(facts),
    escalate: typeof escalate === 'function' ? escalate(facts) : escalate,
  };
  return {
    authority,
    summary: say(advice.summary, match, general?.summary),
    ...Object.fromEntries(
      Object.entries(optional).filter(([, value]) => value !== undefined),
    ),
    likelyCauses: cause ? [] : [...(advice.likelyCauses ?? [])],
    commands: (advice.commands?.(facts) ?? []).filter(
      command => command !== undefined,
    ),
    fix: say(advice.fix, match, general?.action),
    rbacWillNotFix: namesAuthority(match)
      ? authority !== 'kubernetes-rbac'
      : authority === 'none' && !advice.isInconclusive,
    rollback: advice.rollback,
  };
}
