import { sentencesOf, shorten } from '../../strings/phrases';
import type { Block } from './markdown';
import type { InlineDecision, ProseClaim } from './types';

/** For each type, its wordings, the clearest first. */
const WORDINGS: Record<ProseClaim['type'], RegExp[]> = {
  defect: [
    /\bvendor(?:['’]s|[ -]side)? (?:defect|bug)s?\b/i,
    /\b(?:upstream|provider|[a-z]+-side) (?:[a-z]+ )?(?:defect|bug)s?\b/i,
  ],
  narrowing: [
    /\b(?:deliberate|accepted|intentional|design|permanent|temporary) narrowing\b/i,
    /\b(?:an?|the|this) (?:[\w-]+ )?narrowing\b(?! (?:down|the|it|an?)\b)/i,
  ],
};

const DENIAL =
  /\b(?:not|no|never|neither|nor|whether|if|rather than|instead of)\b(?: [\w-]+){0,4} ?$|n['’]t(?: [\w-]+){0,4} ?$/i;
const NOT_VENDOR_SIDE = /^(?:client|server|claim|consumer|our)-side/i;
const QUOTE_LENGTH = 420;
const MAX_CLAIMS = 40;

function asserts(sentence: string, wording: RegExp): boolean {
  const match = wording.exec(sentence);
  return (
    match !== null &&
    !NOT_VENDOR_SIDE.test(match[0]) &&
    !DENIAL.test(sentence.slice(Math.max(0, match.index - 60), match.index))
  );
}

/** Sentences that call something a vendor defect or a narrowing, the clearest first. */
export function readClaims(
  blocks: Block[],
  decisions: InlineDecision[],
): ProseClaim[] {
  // The decision ranks above the options considered, and a checklist holds requests, not claims.
  const prose = blocks.filter(
    block =>
      block.type !== 'heading' &&
      !block.isStruck &&
      !/^\[[ xX]\] /.test(block.text),
  );
  const passages = [
    ...decisions.map(decision => decision.passage),
    ...prose.toSorted((a, b) => a.level - b.level).map(block => block.text),
  ].filter(passage => /defect|bug|narrowing/i.test(passage));

  return (['defect', 'narrowing'] as const).flatMap(type =>
    WORDINGS[type]
      .flatMap(wording =>
        passages.flatMap(passage => {
          const sentence = sentencesOf(passage).find(candidate =>
            asserts(candidate, wording),
          );
          return sentence
            ? [{ type, quote: shorten(sentence, QUOTE_LENGTH), passage }]
            : [];
        }),
      )
      .slice(0, MAX_CLAIMS),
  );
}
