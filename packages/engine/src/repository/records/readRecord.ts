import type {
  Location,
  PlatformRecord,
  Problem,
} from 'backstage-plugin-api-readiness-common';
import { datesIn } from '../../util/strings/dates';
import { readCautions } from './cautions';
import { readClaims } from './claims';
import { readCriteria } from './criteria';
import { readDecisionHeader } from './decisionRecord';
import { splitFrontMatter, type SplitFile } from './frontMatter';
import { readInlineDecisions } from './inlineDecisions';
import { parseMarkdown } from './markdown';
import { readResumeSteps } from './resumeSteps';
import type { ParsedRecord } from './types';

const TASK_FOLDER = /(?:^|\/)(?:tasks|drafts|completed)\//i;
const TASK_FILE = /(?:^|\/)[a-z]\w*-\d[\d.]* - [^/]*$/i;
const CLOSED =
  /^\W*(?:done|completed?|closed|resolved|shipped|released|cancell?ed|won['’]?t ?(?:do|fix)|rejected|obsolete|duplicate)\W*$/i;

function isTask(path: string, { frontMatter, body }: SplitFile): boolean {
  const id = frontMatter.text('id');
  if (!id || /^(?:decision|adr|doc|m)-\d/i.test(id)) return false;
  const hasCriteria = /^## +Acceptance Criteria\s*$/im.test(body);
  if (TASK_FOLDER.test(path)) return hasCriteria || /\d/.test(id);
  return (
    frontMatter.text('status') !== undefined &&
    (hasCriteria || frontMatter.text('created_date') !== undefined)
  );
}

function stageOf(path: string, status: string): PlatformRecord['stage'] {
  if (/(?:^|\/)archived?\/(?:(?:tasks|drafts)\/)?[^/]+$/i.test(path))
    return 'archived';
  if (/(?:^|\/)drafts\/[^/]+$/i.test(path) || /^draft$/i.test(status))
    return 'draft';
  return CLOSED.test(status) || /(?:^|\/)completed\/[^/]+$/i.test(path)
    ? 'closed'
    : 'open';
}

/** Reads a Markdown file, which is already redacted, as a Backlog.md task or a decision record, if it is either. */
export function readRecord(
  text: string,
  location: Location,
): { record?: ParsedRecord; problems: Problem[] } {
  const { path } = location;
  const file = splitFrontMatter(text);
  const { frontMatter } = file;
  if (
    TASK_FOLDER.test(path) &&
    TASK_FILE.test(path) &&
    !frontMatter.text('id')
  ) {
    const message = file.unclosed
      ? 'The front matter has no closing "---".'
      : 'The task has no id in its front matter.';
    return { problems: [{ ...location, line: 1, message }] };
  }

  const { blocks, visible } = parseMarkdown(file.body);
  const common = {
    ...location,
    key: `${location.repository}:${path}`,
    labels: [...frontMatter.list('labels'), ...frontMatter.list('tags')],
    references: ['references', 'documentation', 'modified_files'].flatMap(key =>
      frontMatter.list(key),
    ),
    body: visible,
  };

  if (!isTask(path, file)) {
    const header = readDecisionHeader(path, frontMatter, blocks);
    if (!header) return { problems: [] };
    if (text.trim() === '')
      return { problems: [{ ...location, message: 'The file is empty.' }] };
    const isInForce = !['rejected', 'deprecated', 'superseded'].includes(
      header.status,
    );
    const record: ParsedRecord = {
      ...common,
      ...header,
      type: 'decision',
      stage: isInForce ? 'open' : 'closed',
      criteria: [],
      resumeSteps: [],
      decisions: [],
      claims: isInForce ? readClaims(blocks, [], common.labels) : [],
      // A decision that is only proposed has no cautions yet.
      cautions:
        isInForce && header.status !== 'proposed' ? readCautions(blocks) : [],
    };
    return { record, problems: [] };
  }

  const id = frontMatter.text('id') ?? '';
  const status = frontMatter.text('status') ?? '';
  const stage = stageOf(path, status);
  const [date] = datesIn(frontMatter.text('created_date'));
  const { criteria, strayLine } = readCriteria(file.body);
  const decisions = readInlineDecisions(blocks, date);
  const record: ParsedRecord = {
    ...common,
    id,
    type: 'task',
    title: frontMatter.text('title') ?? id,
    status,
    stage,
    date,
    criteria,
    resumeSteps: stage === 'open' ? readResumeSteps(blocks) : [],
    decisions,
    claims: readClaims(blocks, decisions, common.labels),
    cautions: stage === 'open' ? readCautions(blocks) : [],
    category: frontMatter.text('type'),
  };
  if (!strayLine || stage !== 'open') return { record, problems: [] };
  const message =
    'Backlog.md does not read this checkbox as a criterion. Start the line with "- [ ] ".';
  return {
    record,
    problems: [{ ...location, line: file.bodyLine + strayLine, message }],
  };
}
