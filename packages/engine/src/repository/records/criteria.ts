import type { Criterion } from 'backstage-plugin-api-readiness-common';

// Backlog.md reads its checklists by line, not as Markdown, so the same is done here.
const MARKER = /^<!-- ?(SECTION:\w+|COMMENTS?|AC|DOD):(BEGIN|END) ?-->$/;
const HEADING = /^##[ \t]+(.*)$/;
const CRITERION = /^- \[([ xX])\] (?:#(\d+) )?(.+)$/;
const ANY_CHECKBOX = /^\s*(?:[-*+]|\d+[.)])\s*\[[ xX]?\]/;

interface Line {
  text: string;
  number: number;
}

/** Leaves out the marked sections other than the criteria, whose text may quote a checklist. */
export function outsideOtherSections(body: string): Line[] {
  const lines = body.split('\n').map((text, index) => ({
    text: text.replace(/\u00a0/g, ' ').trimEnd(),
    number: index + 1,
  }));
  const kept: Line[] = [];
  const opened = new Map<string, number>();
  for (const line of lines) {
    const [, family, edge] = MARKER.exec(line.text) ?? [];
    const start = opened.get(family);
    if (edge === 'END' && start !== undefined) {
      kept.length = Math.min(start, kept.length);
      opened.delete(family);
      continue;
    }
    if (edge === 'BEGIN' && family !== 'AC' && start === undefined)
      opened.set(family, kept.length);
    kept.push(line);
  }
  return kept;
}

/** The marked criteria where there are any, and otherwise the lines under the legacy heading. */
function criteriaLines(lines: Line[]): Line[] {
  const marked: Line[] = [];
  const headed: Line[] = [];
  let isMarked = false;
  let isHeaded = false;
  for (const line of lines) {
    const [, family, edge] = MARKER.exec(line.text) ?? [];
    const heading = HEADING.exec(line.text)?.[1];
    if (family === 'AC') isMarked = edge === 'BEGIN' && isHeaded;
    else if (heading !== undefined && !isMarked)
      isHeaded = heading.toLowerCase() === 'acceptance criteria';
    else if (heading?.toLowerCase() === 'definition of done')
      isMarked = isHeaded = false;
    else if (isMarked) marked.push(line);
    else if (isHeaded) headed.push(line);
  }
  return marked.length > 0 ? marked : headed;
}

export interface Checklist {
  criteria: Criterion[];
  /** Each criterion's line in the body. */
  lineNumbers: number[];
  /** The first line of the body with a checkbox that Backlog.md does not take for a criterion. */
  strayLine?: number;
}

export function readCriteria(body: string): Checklist {
  const checklist: Checklist = { criteria: [], lineNumbers: [] };
  for (const { text, number } of criteriaLines(outsideOtherSections(body))) {
    const [, tick, written, content] = CRITERION.exec(text) ?? [];
    const position = checklist.criteria.length + 1;
    if (content) {
      checklist.lineNumbers.push(number);
      checklist.criteria.push({
        number: written ? Number(written) : position,
        text: content.trim(),
        done: tick !== ' ',
      });
    } else if (
      ANY_CHECKBOX.test(text) &&
      (position === 1 || !/^\s/.test(text))
    ) {
      checklist.strayLine ??= number;
    }
  }
  return checklist;
}
