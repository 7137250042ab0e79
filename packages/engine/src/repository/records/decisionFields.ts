// A decision's status and other fields, in any of the common styles.
import type { DecisionStatus } from 'backstage-plugin-api-readiness-common';
import { sectionAt, type Block } from './markdown';

export const MAX_FIELD_LENGTH = 1000;

/** The first wording that a status starts with decides. Failing that, the first that it contains. */
const STATUS_WORDS: [DecisionStatus, string][] = [
  ['other', 'part(?:ial)?ly|on hold|not (?:yet )?(?:accepted|approved)'],
  ['superseded', 'super[sc]ee?ded|replaced(?= by|$)'],
  ['deprecated', 'deprecated|obsolete|retired'],
  ['rejected', 'rejected|declined|withdrawn|abandoned'],
  [
    'accepted',
    'accepted|approved|adopted|implement(?:ed|able)|decided|agreed|active|final',
  ],
  [
    'proposed',
    'proposed|proposal|provisional|draft|pending|(?:in|under) (?:review|discussion)',
  ],
];

export function normaliseStatus(wording: string | undefined): DecisionStatus {
  if (!wording) return 'unstated';
  // "Accepted. Superseded by 12" is how tools record a later replacement.
  if (
    /^accepted\b.{0,40}?(?<!part(?:ial)?ly )\bsuperseded by\b/is.test(wording)
  )
    return 'superseded';
  const found = ['^\\W*', '\\b'].flatMap(start =>
    STATUS_WORDS.filter(([, words]) =>
      new RegExp(`${start}(?:${words})\\b`, 'i').test(wording),
    ),
  );
  return found[0]?.[0] ?? 'other';
}

/** The blocks above the record's first main section. Later on, "Status:" is only an example. */
function headerOf(blocks: Block[]): Block[] {
  const end = blocks.findIndex(
    (block, index) =>
      index > 0 &&
      block.type === 'heading' &&
      block.level > 1 &&
      !/^(?:status|date|meta|change ?log)/i.test(block.text),
  );
  return end < 0 ? blocks : blocks.slice(0, end);
}

/** A field in any style: its own section, a `Name: value` line, or a table by rows or by columns. */
export function field(blocks: Block[], name: string): string | undefined {
  const isName = (text: string) =>
    text.replace(/:$/, '').toLowerCase() === name;
  const section = blocks.findIndex(
    block => block.type === 'heading' && block.level <= 3 && isName(block.text),
  );
  const header = headerOf(blocks);
  if (section >= 0 && (blocks[section].level <= 2 || section < header.length)) {
    const [first, second] = sectionAt(blocks, section).map(block => block.text);
    if (first)
      return /^superseded by/i.test(second ?? '')
        ? `${first}. ${second}`
        : first;
  }
  const rows = header
    .filter(block => block.type === 'row')
    .map(row => row.text.split(' | '));
  const [titles = [], values = []] = rows;
  if (titles.length > 2 && titles.some(isName))
    return values[titles.findIndex(isName)];
  const line = new RegExp(`(?:^|[·•|] )${name} ?: ?([^\\n·•]+)`, 'im');
  return (
    rows.find(([key]) => isName(key))?.[1] ??
    header.map(block => line.exec(block.text)?.[1]).find(Boolean)
  );
}

function statusWording(
  given: string | undefined,
  blocks: Block[],
  title: string,
): string | undefined {
  const stated = given ?? field(blocks, 'status');
  const notice = headerOf(blocks).map(
    block =>
      /^(?:this \w+ (?:is|has been|was) )?(superseded by .*)/im.exec(
        block.text,
      )?.[1],
  );
  const inTitle =
    /[[(](superseded|deprecated|rejected|proposed|draft|accepted)[\])]/i.exec(
      title,
    )?.[1];
  return (
    stated ??
    inTitle ??
    notice.find(text => text && !/^superseded by\W+(?:n\/a|none)?$/i.test(text))
  )
    ?.slice(0, MAX_FIELD_LENGTH)
    .replace(/\s+/g, ' ')
    .trim();
}

/** @param given - A status from outside the text, such as the front matter's. */
export function statusOf(
  given: string | undefined,
  blocks: Block[],
  title: string,
): { status: DecisionStatus; statusText?: string } {
  const statusText = statusWording(given, blocks, title);
  return { status: normaliseStatus(statusText), statusText };
}
