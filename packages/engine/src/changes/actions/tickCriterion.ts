// Ticks a criterion of a Backlog.md task, and adds its proof to the task's notes.
import type { Criterion } from 'backstage-plugin-api-readiness-common';
import {
  outsideOtherSections,
  readCriteria,
} from '../../repository/records/criteria';
import { splitFrontMatter } from '../../repository/records/frontMatter';
import { isSameValue } from '../../util/json/fingerprint';
import type { Redactor } from '../../util/redaction/redact';
import { ActionRefusal } from './ActionRefusal';

const NOTES = '## Implementation Notes';
const BEGIN = '<!-- SECTION:NOTES:BEGIN -->';
const END = '<!-- SECTION:NOTES:END -->';
/** A heading, a marker or a checkbox. */
const STRUCTURE = /^\s*(?:#|<!--|(?:[-*+]|\d+[.)])\s*\[[ xX]?\])/;

/** A backslash keeps such a line as text, for Backlog.md and for Markdown. */
const asText = (line: string) =>
  STRUCTURE.test(line) ? line.replace(/[#<[]/, '\\$&') : line;

/** The index in the body at which to insert the proof, and the lines to insert, with any heading and markers. */
function placeProof(body: string[], proof: string[]): [number, string[]] {
  const afterText = (index: number) =>
    body.findLastIndex((line, at) => at < index && line.trim() !== '') + 1;
  const headings = outsideOtherSections(body.join('\n')).filter(({ text }) =>
    /^##[ \t]/.test(text),
  );
  const notes = headings.findIndex(
    ({ text }) => text.toLowerCase() === NOTES.toLowerCase(),
  );
  if (notes < 0) {
    const hasMarkers = body.some(line => /^<!-- [\w:]+:BEGIN -->/.test(line));
    const section = hasMarkers ? [BEGIN, ...proof, END] : proof;
    return [afterText(body.length), ['', NOTES, '', ...section]];
  }
  const next = (headings[notes + 1]?.number ?? body.length + 1) - 1;
  const end = body.findLastIndex(
    (line, at) =>
      at >= headings[notes].number && at < next && line.trimEnd() === END,
  );
  const at = afterText(end < 0 ? next : end);
  return [at, body[at - 1].trimEnd() === BEGIN ? proof : ['', ...proof]];
}

function read(lines: string[]) {
  const plain = lines.map(line => line.replace(/^\uFEFF+|\r?\n?$/g, ''));
  const { body, bodyLine } = splitFrontMatter(plain.join('\n'));
  return { body, bodyLine, ...readCriteria(body) };
}

/**
 * @param criterion - As the portal last read it. The file must still have the same text under this number.
 * @throws ActionRefusal
 */
export function tickCriterion(
  text: string,
  criterion: Pick<Criterion, 'number' | 'text'>,
  proof: string,
  redact: Redactor,
): string {
  const eol = /\r\n?|\n/.exec(text)?.[0] ?? '\n';
  const ending = /[\r\n]$/.test(text) ? '' : eol;
  const lines = (text + ending).split(/(?<=\n|\r(?!\n))/);
  const { body, bodyLine, criteria, lineNumbers } = read(lines);
  const index = criteria.findIndex(
    one =>
      one.number === criterion.number && redact(one.text) === criterion.text,
  );
  if (index < 0)
    throw new ActionRefusal(
      'changed',
      `Criterion ${criterion.number} has changed since the repository was read, so the proof may no longer apply. Refresh, and check the criterion again.`,
    );
  if (criteria[index].done) return text;

  const row = bodyLine + lineNumbers[index] - 1;
  const [at, added] = placeProof(
    body.split('\n'),
    proof
      .trimEnd()
      .split(/\r\n?|\n/)
      .map(asText),
  );
  const edited = lines
    .with(row, lines[row].replace(/\[.\]/, '[x]'))
    .toSpliced(bodyLine + at, 0, ...added.map(line => line + eol));
  const expected = criteria.with(index, { ...criteria[index], done: true });
  if (!isSameValue(read(edited).criteria, expected))
    throw new ActionRefusal(
      'file',
      "The proof cannot be added without changing the task's other criteria. Check the task's markers, or make this change in Git.",
    );
  const whole = edited.join('');
  return whole.slice(0, whole.length - ending.length);
}
