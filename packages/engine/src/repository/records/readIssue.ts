import type { Criterion } from 'backstage-plugin-api-readiness-common';
import { LimitError } from '../../util/json/limits';
import { readCautions } from './cautions';
import { readClaims } from './claims';
import { readInlineDecisions } from './inlineDecisions';
import {
  parseMarkdown,
  sectionAt,
  type Block,
  type Markdown,
} from './markdown';
import { readResumeSteps } from './resumeSteps';
import type { ParsedRecord } from './types';

/** An issue, as a tracker gives it. @public */
export interface Issue {
  /** Such as acme/platform. */
  project: string;
  number: number;
  title: string;
  body: string;
  isOpen: boolean;
  labels: string[];
  createdAt?: string;
  url?: string;
}

const HEADING =
  /^[^a-z]{0,6}acceptance criteria\W{0,4}(?:\([^)]{0,40}\)\W{0,3})?$/i;
const CHECKBOX = /^\[([ xX])\]\s+/;
/** Text pasted from a document has these in place of Markdown's list marks. */
const PASTED_BULLET = /^[ \t]{0,3}[•◦▪‣][ \t]+/gm;

/** A heading's section or, under a line that only looks like a heading, the list that follows it. */
function itemsUnder(blocks: Block[], index: number): Block[] {
  if (blocks[index].type === 'heading')
    return sectionAt(blocks, index).filter(block => block.type === 'item');
  const rest = blocks.slice(index + 1);
  const end = rest.findIndex(block => block.type !== 'item');
  return end < 0 ? rest : rest.slice(0, end);
}

function criteriaOf(blocks: Block[]): Criterion[] {
  const heading = blocks.findIndex(
    block =>
      block.type !== 'item' &&
      HEADING.test(block.text.split('\n').at(-1) ?? ''),
  );
  const isBox = (block: Block) =>
    block.type === 'item' && CHECKBOX.test(block.text);
  const items =
    heading < 0 ? blocks.filter(isBox) : itemsUnder(blocks, heading);
  // Beside checkboxes, plain bullets are remarks; so are those that are nested.
  const chosen = items.some(isBox)
    ? items.filter(isBox)
    : items.filter(item => item.level === 1);
  return chosen.map(({ text }, index) => ({
    number: index + 1,
    text: text.replace(CHECKBOX, '').replace(/\s+/g, ' '),
    done: /^\[x\]/i.test(text),
  }));
}

/** Anyone can open an issue, so one that is past a limit is shown without criteria, and does not affect the others. */
function parseBody(text: string): Markdown {
  try {
    return parseMarkdown(text);
  } catch (error) {
    if (error instanceof LimitError) return { blocks: [], visible: text };
    throw error;
  }
}

/** Reads an issue, which is already redacted, as a record of the source named `repository`. */
export function readIssue(issue: Issue, repository: string): ParsedRecord {
  const text = issue.body.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const { blocks, visible } = parseBody(text.replace(PASTED_BULLET, '- '));
  const path = `${issue.project}#${issue.number}`;
  const date = issue.createdAt?.slice(0, 10);
  const { title, labels } = issue;
  const decisions = readInlineDecisions(blocks, date);
  return {
    repository,
    path,
    url: issue.url,
    key: `${repository}:${path}`,
    id: path.slice(path.lastIndexOf('/') + 1),
    type: 'issue',
    title,
    status: issue.isOpen ? 'open' : 'closed',
    stage: issue.isOpen ? 'open' : 'closed',
    date,
    labels,
    references: [],
    body: visible,
    criteria: criteriaOf(blocks),
    resumeSteps: issue.isOpen ? readResumeSteps(blocks) : [],
    decisions,
    claims: readClaims(blocks, decisions, labels),
    cautions: issue.isOpen ? readCautions(blocks) : [],
  };
}
