import { sentencesOf, shorten } from '../../util/strings/phrases';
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

/** A plain `bug` label means the team's own bug, and not a vendor's. */
const LABELS: Record<ProseClaim['type'], RegExp> = {
  defect:
    /(?:^|[:/] ?)(?:(?:vendor|upstream|provider|third[-_ ]party|external)[-_ :/]{0,2}(?:defect|bug|issue)|(?:defect|bug)[-_ :/]{1,2}(?:vendor|upstream)|known[-_ ]defect)s?$/i,
  narrowing: /(?:^|[:/] ?)narrowing$/i,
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

/** Sentences that call something a vendor defect or a narrowing, the clearest first. A label counts if there is no such sentence. */
export function readClaims(
  blocks: Block[],
  decisions: InlineDecision[],
  labels: string[],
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

  return (['defect', 'narrowing'] as const).flatMap(type => {
    const stated = WORDINGS[type]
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
      .slice(0, MAX_CLAIMS);
    const label = labels.find(text => LABELS[type].test(text.trim()));
    if (stated.length > 0 || !label) return stated;
    const [opening] = sentencesOf(prose[0]?.text ?? '');
    const quote = shorten(opening || `Labelled ${label}.`, QUOTE_LENGTH);
    // With no passage, it goes to the API that the record is mainly about.
    return [{ type, quote, passage: '' }];
  });
}
