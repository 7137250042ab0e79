import { readRecords } from './readRecord';

function read(path: string, text: string) {
  const { records, problems } = readRecords(text, { repository: 'r', path });
  return { record: records.at(0), problems };
}
const task = (
  body: string,
  front = 'status: To Do',
  path = 'backlog/tasks/t-1 - x.md',
) => read(path, `---\nid: T-1\ntitle: X\n${front}\n---\n${body}`);

describe('tasks', () => {
  it.each([
    ['DIRECTION SET BY THE OWNER 2026-08-14: keep it.', ['Keep it.']],
    ['## ⚠️ Direction set by the owner\nKeep it.', ['Keep it.']],
    ['Decision taken by the tech lead in review: keep it.', ['Keep it.']],
    ["Owner's directive (2026-08-14): keep it.", ['Keep it.']],
    ['We need a direction set by the owner: ask.', []],
    ['Direction set by the owner is still missing.', []],
  ])('reads the decisions in %j', (body, summaries) => {
    expect(task(body).record?.decisions.map(one => one.summary)).toEqual(
      summaries,
    );
  });

  it('reads marked criteria, and not the Definition of Done or a quoted checklist', () => {
    const { record } = task(`<!-- SECTION:DESCRIPTION:BEGIN -->
## Acceptance Criteria
- [ ] quoted
<!-- SECTION:DESCRIPTION:END -->
## Acceptance Criteria
<!-- AC:BEGIN -->
- [X] #1 One
  - [ ] a step of one
- [ ] #3 Three
<!-- AC:END -->
## Definition of Done
- [ ] #1 Green`);
    expect(record.criteria).toEqual([
      { number: 1, text: 'One', done: true },
      { number: 3, text: 'Three', done: false },
    ]);
    expect(record.body).not.toContain('<!--');
  });

  it('reads the old format, under front matter that is not quite YAML', () => {
    const { record } = read(
      'tasks/t-1 - x.md',
      '---\nid: t-1\ntitle: Fix: this\nassignee: @me\nlabels:\n  - api: Bucket\n---\n## acceptance criteria\n- [x] A\n### More\n- [ ] B',
    );
    expect(record).toMatchObject({
      title: 'Fix: this',
      labels: ['api:Bucket'],
      criteria: [{ number: 1 }, { number: 2, text: 'B' }],
    });
  });

  it('points at a checkbox that Backlog.md would pass over', () => {
    expect(task('## Acceptance Criteria\n* [ ] A').problems).toEqual([
      expect.objectContaining({ line: 7 }),
    ]);
  });

  it('reports front matter that never closes', () => {
    expect(
      read('backlog/tasks/t-1 - x.md', '---\nid: T-1\n').problems[0].message,
    ).toMatch(/no closing/);
  });

  it.each([
    ['status: Parked', 'backlog/tasks/t.md', 'open'],
    ['status: DONE', 'backlog/tasks/t.md', 'closed'],
    ["status: Won't Do", 'backlog/tasks/t.md', 'closed'],
    ['status: To Do', 'backlog/completed/t.md', 'closed'],
    ['status: To Do', 'backlog/drafts/t.md', 'draft'],
    ['status: To Do', 'backlog/archive/tasks/t.md', 'archived'],
  ])('a task with %s in %s is %s', (front, path, stage) => {
    expect(task('', front, path).record.stage).toBe(stage);
  });

  it('finds decisions where they announce themselves, with their date and criterion', () => {
    const { record } = task(`2026-03-01 looked into it. A decision is needed.

DECISION (AC2). We keep the key in the cluster, for this API alone. That is all.
4 March 2026 AC1 AMENDED by owner decision: no report will be sent to the vendor at all.

Decision makers were away.

\`\`\`
DECISION: in a code block
\`\`\`

## Owner decision 2026-03-09

Stay parked until an estate runs the fixed function.`);
    expect(
      record.decisions.map(({ date, criterion, amendment, summary }) => [
        date,
        criterion,
        amendment,
        summary,
      ]),
    ).toEqual([
      [
        '2026-03-01',
        2,
        false,
        'We keep the key in the cluster, for this API alone.',
      ],
      ['2026-03-04', 1, true, 'No report will be sent to the vendor at all.'],
      [
        '2026-03-09',
        undefined,
        false,
        'Stay parked until an estate runs the fixed function.',
      ],
    ]);
  });

  it.each([
    ['Ruling: the old path stays.', 1],
    ['2026-09-09 Agreed with the storage team: one each.', 1],
    ['Technical decision: one each.', 1],
    ['We decided to keep the old path.', 1],
    ['The owner chose the second option.', 1],
    ['It was agreed that the old path stays.', 1],
    ['We have not decided to keep it.', 0],
    ['We decided to keep it, or did we?', 0],
    ['Decide whether to keep it.', 0],
    ['Agreed limits are enforced.', 0],
  ])('finds in "%s" %i decisions', (text, count) => {
    expect(task(text).record.decisions).toHaveLength(count);
  });

  it('finds a decision on the line under its date', () => {
    const { record } = task('2026-09-09\nDecision: keep the key inline.');
    expect(record.decisions).toMatchObject([{ date: '2026-09-09' }]);
  });

  it.each([
    ['Both are vendor defects.', 1],
    ['~~This is a vendor defect.~~ It was our typo.', 0],
    ['- ~~This is a vendor defect.~~', 0],
  ])('reads in "%s" %d claims of a defect', (text, count) => {
    expect(task(text).record.claims).toHaveLength(count);
  });

  it("takes a parked task's last resume steps", () => {
    expect(
      task(
        'Resume steps:\n- old\n\nRESUME BOUNDARY, in order:\n\n1. Roll it.\n2. Try it.\n\nThen close.',
      ).record.resumeSteps,
    ).toEqual(['Roll it.', 'Try it.']);
  });

  it.each([
    ['We treat this as a vendor defect.', ['defect']],
    [
      'It is a known upstream bug, and a deliberate narrowing of the rule.',
      ['defect', 'narrowing'],
    ],
    ['This is a mismatch, not a provider defect.', []],
    ['We fixed a client-side bug by narrowing the search.', []],
    ['- [ ] Record it as an upstream defect', []],
  ])('"%s" claims %j', (text, types) => {
    expect([
      ...new Set(task(text).record.claims.map(claim => claim.type)),
    ]).toEqual(types);
  });
});

describe('decision records', () => {
  it.each([
    [
      '# 7. T\n\nDate: 2026-01-02\n\n## Status\n\nApproved\n\n## Context',
      'accepted',
      'Approved',
    ],
    [
      '# T\n\n## Status\n\nAccepted\n\nSuperseded by [9](9.md)',
      'superseded',
      'Accepted. Superseded by 9',
    ],
    ['---\nstatus: {proposed}\n---\n# T', 'proposed', 'proposed'],
    ['# T\n\n* Status: rejected\n* Date: 2026-01-02', 'rejected', 'rejected'],
    [
      '# T\n\n**Status:** *Deprecated*\n**Date**: 2026-01-02',
      'deprecated',
      'Deprecated',
    ],
    [
      '# T\n\n| | |\n|-|-|\n| Status | Draft |\n| Superseded by | N/A |',
      'proposed',
      'Draft',
    ],
    [
      '# T\n\n| Date | Status | By |\n|-|-|-|\n| x | Accepted | y |',
      'accepted',
      'Accepted',
    ],
    ['# T\n\n## Status\n\nPartly superseded', 'other', 'Partly superseded'],
    [
      '# T\n\n## Context\n\nStatus: accepted is how we write it.',
      'unstated',
      undefined,
    ],
  ])('reads the status of record %#', (text, status, statusText) => {
    expect(read('docs/adr/0007-t.md', text).record).toMatchObject({
      id: 'ADR-0007',
      type: 'decision',
      title: 'T',
      status,
      statusText,
    });
  });

  it.each([
    'docs/adr/README.md',
    'docs/adr/adr-template.md',
    'docs/adr/0000-template.md',
    'docs/guide.md',
  ])('%s is not one', path => {
    expect(read(path, '# T\n\n## Decision\n\nYes.').record).toBeUndefined();
  });

  it('takes a record about templates for a record', () => {
    expect(
      read('docs/adr/0004-use-helm-template.md', '# Use helm template').record
        ?.id,
    ).toBe('ADR-0004');
  });
});
