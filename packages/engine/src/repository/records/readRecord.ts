import type {
  Location,
  PlatformRecord,
  Problem,
} from 'backstage-plugin-api-readiness-common';
import { datesIn } from '../../util/strings/dates';
import { readCautions } from './cautions';
import { readClaims } from './claims';
import { readCriteria } from './criteria';
import { readDecisionLog } from './decisionLog';
import { readDecisionHeader, type DecisionHeader } from './decisionRecord';
import { splitFrontMatter, type SplitFile } from './frontMatter';
import { readInlineDecisions } from './inlineDecisions';
import { parseMarkdown, type Block } from './markdown';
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

function decisionOf(
  { isProposal, ...header }: DecisionHeader,
  blocks: Block[],
  common: Location &
    Pick<ParsedRecord, 'key' | 'labels' | 'references' | 'body'>,
): ParsedRecord {
  const { status } = header;
  const isOpen = !['rejected', 'deprecated', 'superseded'].includes(status);
  const isInForce = isProposal ? status === 'accepted' : isOpen;
  return {
    ...common,
    ...header,
    type: 'decision',
    stage: isOpen ? 'open' : 'closed',
    criteria: [],
    resumeSteps: [],
    decisions: [],
    claims: isInForce ? readClaims(blocks, [], common.labels) : [],
    // A decision that is only proposed has no cautions yet.
    cautions: isInForce && status !== 'proposed' ? readCautions(blocks) : [],
  };
}

/** GitHub and GitLab have anchors for lines only in a Markdown file's plain view. */
const atLine = ({ url }: Location, line: number) => ({
  line,
  url: url && `${url}${url.includes('?') ? '&' : '?'}plain=1#L${line}`,
});

/** Reads a Markdown file, which is already redacted, as a Backlog.md task, a decision record or a log of decisions. */
export function readRecords(
  text: string,
  location: Location,
): { records: ParsedRecord[]; problems: Problem[] } {
  const refused = (problem: Pick<Problem, 'line' | 'message'>) => ({
    records: [],
    problems: [{ ...location, ...problem }],
  });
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
    return refused({ line: 1, message });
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
    const entries = readDecisionLog(path, file.body, blocks, !!header);
    const records = entries.map(({ line, text: own, blocks: its, ...entry }) =>
      decisionOf(entry, its, {
        ...common,
        ...atLine(location, file.bodyLine + line + 1),
        key: `${common.key}#${entry.id}`,
        body: parseMarkdown(own).visible,
      }),
    );
    if (records.length > 0 || !header) return { records, problems: [] };
    if (text.trim() === '') return refused({ message: 'The file is empty.' });
    return { records: [decisionOf(header, blocks, common)], problems: [] };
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
  if (!strayLine || stage !== 'open')
    return { records: [record], problems: [] };
  const message =
    'Backlog.md does not read this checkbox as a criterion. Start the line with "- [ ] ".';
  return {
    records: [record],
    problems: [{ ...location, line: file.bodyLine + strayLine, message }],
  };
}
