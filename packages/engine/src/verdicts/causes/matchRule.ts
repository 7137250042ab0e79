import type { Authority } from 'backstage-plugin-api-readiness-common/internal';
import { FAILURES, FAMILIES, NO_SIGN_OF_DENIAL } from './rules';
import { factsOf } from './rules/echo';
import type { Facts, Family, Rule } from './types';
import type { Match } from './wording';

const REQUEST_IDS: RegExp[] = [
  /\b(?:request ?-?_?id|correlation ?-?_?id|audit-id)["']?[:=>] ?["']?(?<requestId>[a-z\d][\w-]{7,63})(?![\w-])/i,
];

const DENIALS: { family: Family; rule: Rule }[] = FAMILIES.flatMap(family =>
  family.rules.map(rule => ({ family, rule })),
).toSorted(
  (a, b) => Number(a.rule.isWeak ?? false) - Number(b.rule.isWeak ?? false),
);

const FAILURE_DEFAULTS = {
  ...NO_SIGN_OF_DENIAL,
  isInconclusive: false,
};

function signOf(
  { context, signs }: Rule,
  text: string,
): RegExpExecArray | undefined {
  if (context?.test(text) === false) return undefined;
  return signs.find(sign => sign.test(text))?.exec(text) ?? undefined;
}

const isNamed = (authority: Authority) =>
  authority !== 'unknown' && authority !== 'none';

export const namesAuthority = ({ advice }: Match): boolean =>
  isNamed(advice.authority);

/** The first rule of any family that matches. */
export function matchDenial(text: string): Match {
  for (const { family, rule } of DENIALS) {
    const sign = signOf(rule, text);
    if (!sign) continue;
    const details = [...(family.details ?? []), ...REQUEST_IDS].map(pattern =>
      pattern.exec(text),
    );
    const facts = [sign, ...details].reduce<Facts>(
      (found, match) => ({ ...factsOf(match), ...found }),
      {},
    );
    return {
      advice: { ...family, ...rule },
      facts: family.complete?.(facts, text) ?? facts,
      groups: {},
    };
  }
  return { advice: NO_SIGN_OF_DENIAL, facts: {}, groups: {} };
}

/** The first module's rule or built-in failure that matches and may overrule `denial`. Otherwise, `denial`. */
export function overrule(
  denial: Match,
  text: string,
  moduleRules: readonly Rule[],
): Match {
  const { authority } = denial.advice;
  for (const rule of [...moduleRules, ...FAILURES]) {
    const isOverruled = rule.overrules?.includes(authority);
    const sign = (isOverruled || !isNamed(authority)) && signOf(rule, text);
    if (!sign) continue;
    const groups = sign.groups ?? {};
    return isOverruled && rule.keepsDiagnosis
      ? { advice: { ...denial.advice, ...rule }, facts: denial.facts, groups }
      : {
          advice: { ...FAILURE_DEFAULTS, ...rule },
          facts: { requestId: denial.facts.requestId },
          groups,
        };
  }
  return denial;
}
