import path from 'node:path';
import type { DecisionStatus } from 'backstage-plugin-api-readiness-common';
import { datesIn } from '../../util/strings/dates';
import { shorten } from '../../util/strings/phrases';
import { field, MAX_FIELD_LENGTH, statusOf } from './decisionFields';
import type { FrontMatter } from './frontMatter';
import type { Block } from './markdown';

const DECISION_FOLDER =
  /(?:^|[/_. -])(?:adrs?|decisions?|decision[-_ ]?(?:records?|logs?))\//i;
const PROPOSAL_FOLDER =
  /(?:^|[/_. -])(?:proposals?|rfcs?|rfds?|keps|enhancements)\//i;
/** Such a folder also holds plain documentation, so a record there needs a status. */
const DESIGN_FOLDER = /(?:^|\/)designs?(?:[-_]?docs?)?\//i;
const PROPOSAL_ID = /^\[?(rfc|rfd|proposal|[a-z]{1,3}ep)[-_ ]?(\d+)/i;
const PROPOSAL_SECTION =
  /^(?:\d+\.? )?(?:summary|abstract|motivation|proposal|proposed \w+|problem(?: statement)?|goals)$/i;
const NOT_A_RECORD = /^(?:_?index|readme|toc|summary|contributing|changelog)$/i;
/** Guides for contributors and coding agents often show how to write a decision, headings and all. */
const GUIDE_PATH =
  /(?:^|\/)(?:\.(?:claude|cursor|codex|gemini|agents?|windsurf|clinerules|roo|opencode|kiro\/steering|github\/(?:prompts|instructions|agents|skills|chatmodes|\w+_template))\/|(?:agents?|claude|gemini|skill|conventions|copilot-instructions|contributing|contributors?|development|hacking|style[-_]?guide)(?:\.\w+)?\.\w+$)|\.(?:prompt|instructions|agent|chatmode)\.\w+$/i;
const GUIDE_TITLE =
  /^(?:how to|contributing)\b|^writing (?:an? )?(?:adr|decision)|\b(?:contributor|agent|authoring)s?['’]?s? (?:guide|guidelines|instructions)\b/i;
const TEMPLATE_NAME =
  /(?:^|\d|adr|decision|record|proposal|rfc|kep|nnn|xxx|design)[-_ .]*(?:(?:short|long|full)[-_])?template(?:[-_](?:bare|minimal|short|long|full))*$|^format$/i;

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
  /** Unlike a decision record, a proposal is not in force unless it says so. */
  isProposal?: boolean;
}

const folderOf = (file: string) =>
  path.posix.basename(path.posix.dirname(file));

export function isIndexOrGuide(file: string, title: string): boolean {
  const { name, dir } = path.posix.parse(file);
  // A README is the record itself if it has a folder of its own.
  const hasOwnFolder =
    /^(?:(?:adr|rfc)[-_]?)?\d/i.test(folderOf(file)) ||
    (PROPOSAL_FOLDER.test(dir) && /^(?:readme|_?index)$/i.test(name));
  return (
    (NOT_A_RECORD.test(name) && !hasOwnFolder) ||
    GUIDE_PATH.test(file) ||
    (GUIDE_TITLE.test(title) && !/\d/.test(name))
  );
}

function proposalIdOf(file: string, name: string, title: string): string {
  const [, series, number] =
    PROPOSAL_ID.exec(name) ?? PROPOSAL_ID.exec(title) ?? [];
  if (series) return `${series.toUpperCase()}-${number}`;
  const folder = /(?:^|\/)(rfc|rfd|kep)s?\//i.exec(file)?.[1] ?? 'proposal';
  return idOf(name).replace(/^ADR(?=-\d+$)/, folder.toUpperCase());
}

/** A proposal may give its status at the end of its summary. */
const withoutSummaryHeading = (blocks: Block[]) =>
  blocks.filter(
    ({ type, text }) => type !== 'heading' || !/^summary$/i.test(text),
  );

/** Reads a decision record in any of the common styles, or nothing if the file is not one. */
export function readDecisionHeader(
  file: string,
  frontMatter: FrontMatter,
  blocks: Block[],
): DecisionHeader | undefined {
  const own = path.posix.parse(file).name;
  const name = NOT_A_RECORD.test(own) ? folderOf(file) : own;
  const isAmongProposals = PROPOSAL_FOLDER.test(file);
  const headings = blocks.filter(block => block.type === 'heading');
  const titles = [
    frontMatter.text('title'),
    headings.find(heading => heading.level === 1)?.text,
  ];
  // A proposal's front matter often keeps its template's title.
  const title = shorten(
    (isAmongProposals ? titles.reverse() : titles).find(Boolean) ?? name,
    MAX_FIELD_LENGTH,
  );
  const { status, statusText } = statusOf(
    frontMatter.text('status'),
    isAmongProposals ? withoutSummaryHeading(blocks) : blocks,
    title,
  );

  const listsChoices =
    /proposed.*\|.*accepted|accepted.*\|.*(?:rejected|deprecated|superseded)/i.test(
      statusText ?? '',
    );
  const isTemplate =
    TEMPLATE_NAME.test(name) ||
    listsChoices ||
    /^(?:\[[^\]]*\]|\{.*\}|<.*>)$|[[{<]title[\]}>]/i.test(title);
  if (isTemplate || isIndexOrGuide(file, title)) return undefined;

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
  const isProposal =
    !isRecord &&
    (isAmongProposals || /^(?:rfc|proposal)[-_ ]/i.test(name)
      ? statusText !== undefined || /^\d/.test(name) || has(PROPOSAL_SECTION)
      : DESIGN_FOLDER.test(file) && !['unstated', 'other'].includes(status));
  if (!isRecord && !isProposal) return undefined;

  const ownId = frontMatter.text('id');
  const datedName = /^(\d{4})-?(\d\d)-?(\d\d)(?!\d)/
    .exec(name)
    ?.slice(1)
    .join('-');
  const id = isProposal ? proposalIdOf(file, name, title) : idOf(name);
  return {
    id: ownId && /^(?:decision|adr|rfc)-\d+$/i.test(ownId) ? ownId : id,
    title: title.replace(
      /^(?:(?:ADR|RFC)[- ]?\d+ ?[:.–-]|RFC-\d+|\d+\.) +/i,
      '',
    ),
    isProposal,
    status,
    statusText,
    date: [
      frontMatter.text('date'),
      frontMatter.text('creation-date'),
      field(blocks, 'date'),
      field(blocks, 'creation date'),
      statusText,
      datedName,
    ].flatMap(datesIn)[0],
  };
}
