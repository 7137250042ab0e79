import fc from 'fast-check';
import { read as readPlatform } from '../../__testUtils__/ledger';
import { readRecords } from './readRecord';

const url = 'https://git.example.org/r/blob/main/file.md';
const read = (path: string, text: string) =>
  readRecords(text, { repository: 'r', path, url }).records;
const summary = (path: string, text: string) =>
  read(path, text).map(({ id, status, title }) => `${id} ${status} ${title}`);

describe('proposals', () => {
  it.each([
    [
      'docs/proposals/002-x.md',
      '# X\n## Summary\nText.\n\nstatus: Accepted\n## Motivation',
      ['PROPOSAL-002 accepted X'],
    ],
    [
      'rfcs/0003-x/README.md',
      '# RFC-0003 X\n**Status:** provisional',
      ['RFC-0003 proposed X'],
    ],
    ['RFCs/0004-x.md', '# X', ['RFC-0004 unstated X']],
    ['proposals/x/README.md', '# X\n## Motivation', ['x unstated X']],
    ['docs/rfc-7-x.md', '# X\nStatus: Rejected', ['RFC-7 rejected X']],
    ['design/x.md', '# X\n* Status: Accepted', ['x accepted X']],
    ['design/x.md', '# X\n## Summary', []],
    ['rfcs/README.md', '# RFCs\n## Summary', []],
    ['rfcs/0000-template/README.md', '# X\n## Summary', []],
    ['proposals/001-proposal-template.md', '# X\n## Summary', []],
    ['proposals/notes.md', '# Notes', []],
  ])('%s, %j', (path, text, expected) => {
    expect(summary(path, text)).toEqual(expected);
  });

  it('has cautions only once it is accepted', () => {
    const cautions = (status: string) =>
      read('rfcs/1-x.md', `# X\n${status}\n\nDo not use it.`)[0].cautions;
    expect(cautions('')).toEqual([]);
    expect(cautions('Status: Accepted')).toHaveLength(1);
  });
});

describe('a log of decisions', () => {
  it.each([
    [
      '# Log\n## Decided\n### D1 — A\n#### Status\nAccepted\n## Superseded\n### D2 — B\nText.\n## Template\n### D0 — C\nText.',
      ['D1 accepted A', 'D2 superseded B'],
    ],
    [
      '# Log\n## 2026-01-02 — Use A\n**Decision**: A.\n## 2026-01-02 — Use A\n**Decision**: A.',
      ['use-a unstated Use A', 'use-a~2 unstated Use A'],
    ],
    [
      '# Log\n## 1. A\nText.\n## 2. ~~B~~ C\nText.',
      ['ADR-1 unstated A', 'ADR-2 unstated C'],
    ],
    [
      '| ID | Decision | Status |\n|-|-|-|\n| D-1 | A | Accepted |\n| 2 | B | Rejected |',
      ['D-1 accepted A', 'ADR-2 rejected B'],
    ],
    ['# Log\n- 2026-01-02: Use A\n- A note', ['use-a unstated Use A']],
    [
      '# Log\n## Storage\nText.\n## Open questions\nText.',
      ['storage unstated Storage'],
    ],
    ['# Log\n## [ADR-1: A](adr/1.md)\nStatus: Accepted', []],
    ['# Log\n```\n## ADR-1: A\nStatus: Accepted\n```', []],
  ])('%j', (text, expected) => {
    expect(summary('docs/Decisions.md', text)).toEqual(expected);
  });

  it('may have any name, if its entries have ids and statuses', () => {
    const log = '# X\n## ADR-1: A\nStatus: Draft\n## ADR-2: B\nStatus: Draft';
    expect(read('ARCHITECTURE.md', log)).toHaveLength(2);
    expect(read('CONTRIBUTING.md', log)).toEqual([]);
    expect(read('notes.md', '# X\n## D1 A\nText\n## D2 B\nText')).toEqual([]);
  });

  it('gives each entry its own status, text, line and link', () => {
    const entry = fc.record({
      status: fc.constantFrom('accepted', 'rejected', 'proposed'),
      blanks: fc.nat(3),
    });
    fc.assert(
      fc.property(fc.array(entry, { minLength: 1 }), entries => {
        const parts = entries.map(
          ({ status, blanks }, n) =>
            `## ADR-${n}: T\n**Status**: ${status}${'\n'.repeat(blanks)}`,
        );
        const text = ['---\ntitle: Log\n---\n# Log', ...parts].join('\n');
        expect(read('DECISIONS.md', text)).toMatchObject(
          entries.map(({ status }, n) => {
            const line = text.split('\n').indexOf(`## ADR-${n}: T`) + 1;
            return {
              key: `r:DECISIONS.md#ADR-${n}`,
              status,
              body: parts[n].trim(),
              line,
              url: `${url}?plain=1#L${line}`,
            };
          }),
        );
      }),
      { seed: 24, numRuns: 50 },
    );
  });

  it('lets the register name one entry, where two logs share an id', async () => {
    const log = '## ADR-1: A\nText.\n## ADR-2: B\nText.';
    const { records, problems } = await readPlatform('X', '', {
      register: "links: [{ api: Bucket, record: 'b/DECISIONS.md#ADR-2' }]",
      more: { 'a/DECISIONS.md': log, 'b/DECISIONS.md': log },
    });
    expect(problems).toEqual([]);
    expect(records.filter(({ apis }) => apis.length > 0)).toMatchObject([
      { path: 'b/DECISIONS.md', id: 'ADR-2' },
    ]);
  });
});
