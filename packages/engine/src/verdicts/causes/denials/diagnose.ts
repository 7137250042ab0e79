import type { Diagnosis } from 'backstage-plugin-api-readiness-common';
import { redactError, type Redactor } from '../../../util/redaction/redact';
import { factsOf, withoutPasswords } from './echo';
import { FAMILIES, NO_SIGN_OF_DENIAL } from './families';
import { onOneLine, unwrap } from './normalise';
import {
  REPORTED_FACTS,
  type Advice,
  type Explanation,
  type Facts,
  type Family,
  type Rule,
  type Wording,
} from './types';

const REQUEST_IDS: RegExp[] = [
  /\b(?:request ?-?_?id|correlation ?-?_?id|audit-id)["']?[:=>] ?["']?(?<requestId>[a-z\d][\w-]{7,63})(?![\w-])/i,
];

const RULES: { family: Family; rule: Rule }[] = FAMILIES.flatMap(family =>
  family.rules.map(rule => ({ family, rule })),
).toSorted(
  (a, b) => Number(a.rule.isWeak ?? false) - Number(b.rule.isWeak ?? false),
);

function explain(advice: Advice, facts: Facts): Explanation {
  const say = (wording: Wording): string =>
    typeof wording === 'string' ? wording : wording(facts);
  const { authority, actor, cause, escalate } = advice;
  const optional = {
    ...Object.fromEntries(REPORTED_FACTS.map(key => [key, facts[key]])),
    actor,
    cause: cause && say(cause),
    fixManifest: advice.fixManifest?.(facts),
    escalate: typeof escalate === 'function' ? escalate(facts) : escalate,
  };
  return {
    authority,
    summary: say(advice.summary),
    ...Object.fromEntries(
      Object.entries(optional).filter(([, value]) => value !== undefined),
    ),
    likelyCauses: cause ? [] : [...(advice.likelyCauses ?? [])],
    commands: (advice.commands?.(facts) ?? []).filter(
      command => command !== undefined,
    ),
    fix: say(advice.fix),
    rbacWillNotFix: authority !== 'kubernetes-rbac' && authority !== 'unknown',
    rollback: advice.rollback,
  };
}

function recognise(text: string): Explanation {
  for (const { family, rule } of RULES) {
    if (rule.context?.test(text) === false) continue;
    const sign = rule.signs.find(pattern => pattern.test(text));
    if (!sign) continue;
    const facts = [
      sign,
      ...(family.details ?? []),
      ...REQUEST_IDS,
    ].reduce<Facts>(
      (found, pattern) => ({ ...factsOf(pattern.exec(text)), ...found }),
      {},
    );
    return explain(
      { ...family, ...rule },
      family.complete?.(facts, text) ?? facts,
    );
  }
  return explain(NO_SIGN_OF_DENIAL, {});
}

export const namesAuthority = ({ authority }: Explanation): boolean =>
  authority !== 'unknown' && authority !== 'none';

/** Explains an error message: who was refused what and by whom, or that it is no denial. */
export function diagnose(
  message: string,
  redact: Redactor,
): Omit<Diagnosis, 'note'> {
  // Unescaping may reveal a secret, and the redactor needs the line breaks to recognise a wrapped one.
  const lines = redactError(unwrap(redact(message)), redact);
  const read = (text: string): Explanation =>
    recognise(withoutPasswords(redact(onOneLine(text))));
  const answer = read(lines);
  if (namesAuthority(answer) || !lines.includes('\n')) return answer;
  // A terminal breaks lines in the middle of words.
  const rejoined = read(lines.replaceAll('\n', ''));
  return namesAuthority(rejoined) ? rejoined : answer;
}
