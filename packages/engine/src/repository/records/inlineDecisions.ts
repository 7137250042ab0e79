import { DATE_PATTERN, datesIn } from '../../util/strings/dates';
import { capitalise, sentencesOf, shorten } from '../../util/strings/phrases';
import type { Block } from './markdown';
import type { InlineDecision } from './types';

const DATE = `${DATE_PATTERN}(?:[ T]\\d\\d:\\d\\d)?`;
const EMOJI = '[\\u2600-\\u2bff\\ud800-\\udfff\\ufe0f]';
const CRITERION = 'AC ?#?\\d+';
const DECISION_PREFIX =
  "(?:(?:owner|maintainer|design|final|team|technical|architecture|architectural|scope|product)(?:['’]s)? )?";
const WHO =
  '(?:(?:the |our )?(?:[a-z]+ )?(?:owner|maintainer|team|lead|architect|operator)s?|@[\\w/-]+)';
/** Such as "Direction set by the owner", which names who decided, and so needs no colon. */
const RULING = `(?:the )?(?:direction|decision|approach|course|policy|scope|ruling)(?: (?:was|is))? (?:set|given|made|taken|chosen|confirmed|decided|agreed|approved) by ${WHO}`;
const VERB = `(?:${RULING}|${WHO}(?:['’]s?)? direct(?:ion|ive)|${WHO} (?:has )?set the direction|${DECISION_PREFIX}(?:decision(?: made| taken)?|ruling|verdict|disposition)|decided|agreed|settled|chosen(?: option| approach)?|amendment|(?:design|scope|approach) (?:frozen|settled|agreed|chosen)|${CRITERION} (?:amended|decided|decision))`;
const QUALIFIER = `(?:,? ?\\([^()\\n]{0,80}\\)|,? (?:on |of |for )?(?:${DATE}|${CRITERION})| (?:by|with) ${WHO}(?: decision)?)`;

const DECIDER =
  '(?:we|I|(?:the )?(?:owner|maintainer|(?:[a-z]+ )?team)s?|it)(?: ha(?:ve|s))?(?: was| been)?';
/** A sentence that is the decision itself, such as "We chose X". */
const STATEMENT = `(?:${DECIDER} )?(?:(?:decided|agreed|ruled|resolved) (?:to|that|not to|against)|opted (?:for|to|not to)|settled on)|${DECIDER} (?:chose|chosen|(?:decided|agreed) on)|(?:we(?: are|['’]re| will|['’]ll) )go(?:ing)? with`;

/** Matches only at the start of a line, so "A decision is recorded" is not a decision. */
const ANNOUNCEMENT = new RegExp(
  `^(?:${EMOJI}{1,8} ?)?(?:\\[?${DATE}\\]?[ ,:.–—-]{1,3})?(?:${VERB}${QUALIFIER}{0,4}(?:[:.]\\s*|\\s[–—-]\\s+|\\s*$|\\n)|${RULING}${QUALIFIER}{0,4}(?:[^:.?\\n]{1,60}:|[,;])\\s*|(?=(?:${STATEMENT}) [^?.]{0,300}(?:\\.|$)))`,
  'i',
);

const BARE_DATE = new RegExp(`^\\[?${DATE}\\]?:?$`, 'i');

const SUMMARY_LENGTH = 320;

function summarise(text: string): string {
  const [first, second = ''] = sentencesOf(text);
  return capitalise(
    shorten(
      first.length < 40 ? `${first} ${second}`.trim() : first,
      SUMMARY_LENGTH,
    ),
  );
}

/** Notes are often appended without a blank line, so one paragraph may hold several passages. */
function passagesOf(block: Block): string[] {
  const passages: string[][] = [];
  let previous = '';
  for (const line of block.text.split('\n')) {
    const last = passages.at(-1);
    const isAfterAnEnd =
      /[.!?)]/.test(previous.slice(-1)) || BARE_DATE.test(previous);
    if (!last || (isAfterAnEnd && ANNOUNCEMENT.test(line)))
      passages.push([line]);
    else last.push(line);
    previous = line;
  }
  return passages.map(lines => lines.join('\n'));
}

/** The text that follows an announcement with none of its own, such as a heading. */
function textAfter(blocks: Block[], index: number): string {
  const next = blocks[index + 1];
  return next &&
    next.type !== 'heading' &&
    !next.isStruck &&
    !ANNOUNCEMENT.test(next.text)
    ? next.text
    : '';
}

export function readInlineDecisions(
  blocks: Block[],
  created?: string,
): InlineDecision[] {
  const decisions: InlineDecision[] = [];
  let dateAbove = created;
  blocks.forEach((block, index) => {
    if (block.isStruck) return;
    for (const passage of passagesOf(block)) {
      const announcement =
        block.type === 'row' ? undefined : ANNOUNCEMENT.exec(passage)?.[0];
      const rest = passage.slice(announcement?.length);
      const following =
        announcement !== undefined && (block.type === 'heading' || !rest)
          ? textAfter(blocks, index)
          : '';
      if (announcement !== undefined && (rest || following)) {
        const criterion = /\bAC ?#?(\d+)/i.exec(announcement)?.[1];
        decisions.push({
          date: datesIn(announcement)[0] ?? dateAbove,
          criterion: criterion ? Number(criterion) : undefined,
          amendment: /amend/i.test(announcement),
          summary: summarise(rest || following),
          passage: `${passage}\n${following}`.trim(),
        });
      }
      // A note is dated at its start. A date further in is more often one that it talks about.
      dateAbove = datesIn(passage.slice(0, 80))[0] ?? dateAbove;
    }
  });
  return decisions;
}
