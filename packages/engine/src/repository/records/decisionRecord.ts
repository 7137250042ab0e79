import path from 'node:path';
import type { DecisionStatus } from 'backstage-plugin-api-readiness-common';
import { datesIn } from '../../util/strings/dates';
import { shorten } from '../../util/strings/phrases';
import type { FrontMatter } from './frontMatter';
import { sectionAt, type Block } from './markdown';

const MAX_FIELD_LENGTH = 1000;
const DECISION_FOLDER =
  /(?:^|[/_. -])(?:adrs?|decisions?|decision[-_ ]?(?:records?|logs?))\//i;
const NOT_A_RECORD = /^(?:_?index|readme|toc|summary|contributing|changelog)$/i;
/** Guides for contributors and coding agents often show how to write a decision, headings and all. */
const GUIDE_PATH =
  /(?:^|\/)(?:\.(?:claude|cursor|codex|gemini|agents?|windsurf|clinerules|roo|opencode|kiro\/steering|github\/(?:prompts|instructions|agents|skills|chatmodes|\w+_template))\/|(?:agents?|claude|gemini|skill|conventions|copilot-instructions|contributing|contributors?|development|hacking|style[-_]?guide)(?:\.\w+)?\.\w+$)|\.(?:prompt|instructions|agent|chatmode)\.\w+$/i;
const GUIDE_TITLE =
  /^(?:how to|contributing)\b|^writing (?:an? )?(?:adr|decision)|\b(?:contributor|agent|authoring)s?['’]?s? (?:guide|guidelines|instructions)\b/i;
const TEMPLATE_NAME =
  /(?:^|\d|adr|decision|record)[-_ .]*(?:(?:short|long|full)[-_])?template(?:[-_](?:bare|minimal|short|long|full))*$/i;

/** The first wording that a status starts with decides. Failing that, the first that it contains. */
const STATUS_WORDS: [DecisionStatus, string][] = [
  ['other', 'part(?:ial)?ly|on hold|not (?:yet )?(?:accepted|approved)'],
  ['superseded', 'super[sc]ee?ded|replaced by'],
  ['deprecated', 'deprecated|obsolete|retired'],
  ['rejected', 'rejected|declined|withdrawn|abandoned'],
  [
    'accepted',
    'accepted|approved|adopted|implemented|decided|agreed|active|final',
  ],
  [
    'proposed',
    'proposed|proposal|draft|pending|(?:in|under) (?:review|discussion)',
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
function field(blocks: Block[], name: string): string | undefined {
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
  frontMatter: FrontMatter,
  blocks: Block[],
  title: string,
): string | undefined {
  const stated = frontMatter.text('status') ?? field(blocks, 'status');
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

function idOf(name: string): string {
  const prefixed =
    /^((?:[a-z]+[-_])*?(?:adr|decision)[-_ ]?(?:[a-z]+[-_])*\d+)/i.exec(
      name,
    )?.[1];
  // A name that starts with a date has no number, and is its own id.
  const number = /^(?!\d{4}-\d\d-\d\d)(\d{1,5})(?!\d)/.exec(name)?.[1];
  return prefixed?.toUpperCase() ?? (number ? `ADR-${number}` : name);
}

export interface DecisionHeader {
  id: string;
  title: string;
  status: DecisionStatus;
  statusText?: string;
  date?: string;
}

/** Reads a decision record in any of the common styles, or nothing if the file is not one. */
export function readDecisionHeader(
  file: string,
  frontMatter: FrontMatter,
  blocks: Block[],
): DecisionHeader | undefined {
  const name = path.posix.parse(file).name;
  const headings = blocks.filter(block => block.type === 'heading');
  const title = shorten(
    frontMatter.text('title') ??
      headings.find(heading => heading.level === 1)?.text ??
      name,
    MAX_FIELD_LENGTH,
  );
  const statusText = statusWording(frontMatter, blocks, title);

  const listsChoices =
    /proposed.*\|.*accepted|accepted.*\|.*(?:rejected|deprecated|superseded)/i.test(
      statusText ?? '',
    );
  const isTemplate =
    TEMPLATE_NAME.test(name) ||
    listsChoices ||
    /^(?:\[[^\]]*\]|\{.*\}|<.*>)$|[[{<]title[\]}>]/i.test(title);
  const isIndex =
    NOT_A_RECORD.test(name) &&
    !/^(?:adr[-_]?)?\d/i.test(path.posix.basename(path.posix.dirname(file)));
  const isGuide =
    GUIDE_PATH.test(file) || (GUIDE_TITLE.test(title) && !/\d/.test(name));
  if (isTemplate || isIndex || isGuide) return undefined;

  const has = (pattern: RegExp) =>
    headings.some(heading => pattern.test(heading.text));
  const decides = has(
    /^(?:\d+\. )?(?:decision(?: outcome)?|considered options)$/i,
  );
  const isRecord = DECISION_FOLDER.test(file)
    ? /\d/.test(name) || statusText !== undefined || decides
    : /(?:^|[-_])adr[-_ ]?\d/i.test(name) ||
      (decides &&
        has(/^context/i) &&
        (statusText !== undefined || /^\d/.test(name)));
  if (!isRecord) return undefined;

  const ownId = frontMatter.text('id');
  const datedName = /^(\d{4})-?(\d\d)-?(\d\d)(?!\d)/
    .exec(name)
    ?.slice(1)
    .join('-');
  return {
    id:
      ownId && /^(?:decision|adr)-\d+$/i.test(ownId)
        ? ownId
        : idOf(
            NOT_A_RECORD.test(name)
              ? path.posix.basename(path.posix.dirname(file))
              : name,
          ),
    title: title.replace(/^(?:ADR[- ]?\d+ ?[:.–-]|\d+\.) +/i, ''),
    status: normaliseStatus(statusText),
    statusText,
    date: [
      frontMatter.text('date'),
      field(blocks, 'date'),
      statusText,
      datedName,
    ].flatMap(datesIn)[0],
  };
}
