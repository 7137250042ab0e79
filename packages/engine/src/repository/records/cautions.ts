// Finds the sentences that tell a reader not to use something. `links/cautions.ts` says whether that is an API.
import { escapeRegExp, sentencesOf, shorten } from '../../util/strings/phrases';
import type { Block } from './markdown';
import type { ProseCaution } from './types';

const MAX_CAUTIONS = 20;
const MAX_SENTENCE_LENGTH = 1000;
const QUOTE_LENGTH = 420;

const VERB =
  '(?<verb>(?:us|creat|enabl|configur|populat)(?:e|ed|ing)|(?:appl|specif)(?:y|ied|ying)|(?:request|provision|deploy|order|vend|adopt)(?:ed|ing)?|submit(?:ted|ting)?|set(?:ting)?|(?:turn|switch)(?:ed|ing)? on)';
const READERS =
  '(?:you|we|(?:\\w+ )?(?:teams|users|tenants|requesters|consumers|developers|customers))';
const MUST_NOT = "(?:(?:must|should|may) (?:not|never)|(?:must|should)n['’]t)";
const FORBIDS = `(?:do not|don['’]t|never|avoid|hold off(?: on)?|refrain from|please stop|${READERS} ${MUST_NOT}|(?:nobody|no[ -]one) (?:should|must|may))`;
/** An instruction starts its sentence or clause. "Tenants who do not use X" is not an instruction. */
const OPENING =
  '(?:^[^\\w`"“]{0,6}(?:\\d[\\d-]{9} )?|[:;,\\]] |[—–] ?| - )(?:(?:so|and|but|please|for now|meanwhile|therefore|until then|until [\\w -]{1,60}? (?:fixed|resolved)) ){0,2}';

const WORDINGS = [
  `${FORBIDS} (?:yet |ever )?(?:\\w+ or )?${VERB} (?:or \\w+ )?(?<object>.+)`,
  `(?<object>[^,:;]{1,100}?) (?:${MUST_NOT} be|(?:is|are) (?:not to be|(?:not (?:yet )?safe|unsafe|not (?:yet )?ready) (?:to|for))) ${VERB}\\b(?<rest>.*)`,
  `(?:leave|keep) (?<object>[^,:;]{1,100}?) (?<verb>unset|empty|off|disabled)(?<rest> (?:until|for now)\\b.*)`,
].map(wording => new RegExp(OPENING + wording, 'i'));
const MAY_FORBID =
  /\b(?:not|never|avoid|hold|refrain|stop|nobody|no[ -]one|unsafe|leave|keep)\b|n['’]t\b/i;

/** What "leave it …" forbids. */
const OPPOSITES: Record<string, string> = {
  unset: 'set',
  empty: 'set',
  off: 'enable',
  disabled: 'enable',
};
/** Sections that weigh options, or instruct whoever does the work. */
const OTHER_SECTION =
  /\b(?:options?|alternatives?|rejected|pros and cons|non-goals|out of scope|implementation plan|acceptance criteria|definition of done|reproduce)\b/i;
const REPORTED =
  /\b(?:said|says?|reads?|wrote|told|states?|stated|prints?|warned|error|message|previously|formerly|example|e\.g|rejected|option \w+)\b/i;

const LIFTED =
  /\b(?:(?:caution|warning|hold|freeze|restriction|embargo)(?: above)? (?:(?:is|was|has been) (?:now )?)?(?:lifted|withdrawn|obsolete)|(?:this|that|above|caution|warning|restriction) no longer (?:applies|holds|stands)|now safe to|safe to \w+ again|(?:can|may) now be (?:used|applied|requested|set)|(?:can|may) be (?:used|applied|requested|set) again)\b/i;
const UNSURE =
  /\b(?:not|no(?! longer)|until|once|when|if|whether|will|would|but|only|except)\b|n['’]t\b|\?$/i;
const IDENTIFIER = /\b[A-Za-z][a-z\d]+[A-Z]\w*|\bspec\.[\w.]*\w/g;

interface Sentence {
  text: string;
  /** What its paragraph says before it. */
  before: string;
  previous?: string;
}

function ownSentences(blocks: Block[]): Sentence[] {
  let skippedLevel = Infinity;
  return blocks.flatMap(({ type, level, text, isStruck, isQuoted }, index) => {
    if (type === 'heading' && level <= skippedLevel)
      skippedLevel = level > 1 && OTHER_SECTION.test(text) ? level : Infinity;
    const isSkipped = skippedLevel < Infinity || isStruck || isQuoted;
    if (isSkipped || type === 'row' || /^\[[ xX]\] /.test(text)) return [];
    let before = '';
    return sentencesOf(text).map((sentence, place, all) => {
      const found = {
        text: sentence,
        before,
        previous: all[place - 1] ?? blocks[index - 1]?.text,
      };
      // Only the marks that are still open matter.
      before = openMarks(before + sentence);
      return found;
    });
  });
}

/** The quotation marks and backticks that a text leaves open. */
function openMarks(text: string): string {
  return text
    .replace(/[^"“”`]/g, '')
    .replace(/``|""|“”/g, '')
    .slice(-3);
}

function cautionIn({ text, before, previous }: Sentence): ProseCaution[] {
  if (text.length > MAX_SENTENCE_LENGTH || !MAY_FORBID.test(text)) return [];
  const match = WORDINGS.map(wording => wording.exec(text)).find(Boolean);
  if (!match?.groups || text.endsWith('?')) return [];
  const { verb, object, rest = '' } = match.groups;
  const lead = text.slice(0, match.index);
  if (openMarks(before + lead) || REPORTED.test(lead)) return [];
  return [
    {
      text: shorten(text.replace(/^\[!\w+\] /, ''), QUOTE_LENGTH),
      verb: OPPOSITES[verb.toLowerCase()] ?? verb.toLowerCase(),
      object: object + rest,
      previous: previous && shorten(previous, QUOTE_LENGTH),
    },
  ];
}

/** Creates a test of whether a later sentence withdraws a caution, or says that what it waits for has happened. */
function liftTest({ text }: ProseCaution): (later: string) => boolean {
  const [, thing, event] =
    /\b(?:until|before) (?:the )?((?:[\w-]+ ){1,3}?)(?:is |are |has been |has )?(\w{3,}?)(?:e?s|ed)\b(?=[.,;]|$)/i.exec(
      text,
    ) ?? [];
  const happened =
    thing &&
    new RegExp(
      `\\b${escapeRegExp(thing)}(?:(?:has|have|is|are|was|were|now|been) ){0,3}${event}\\w?ed\\b`,
      'i',
    );
  const own: string[] = text.match(IDENTIFIER) ?? [];
  return later => {
    if (!LIFTED.test(later) && !(happened && happened.test(later)))
      return false;
    const named: string[] = later.match(IDENTIFIER) ?? [];
    const isAboutAnother =
      named.length > 0 && !named.some(name => own.includes(name));
    return !isAboutAnother && !UNSURE.test(later);
  };
}

export function readCautions(blocks: Block[]): ProseCaution[] {
  const sentences = ownSentences(blocks);
  return sentences
    .flatMap((sentence, index) =>
      cautionIn(sentence).map(caution => ({ caution, index })),
    )
    .slice(-MAX_CAUTIONS)
    .filter(({ caution, index }) => {
      const lifts = liftTest(caution);
      return !sentences.slice(index + 1).some(({ text }) => lifts(text));
    })
    .map(({ caution }) => caution);
}
