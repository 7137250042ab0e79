import { NOW } from 'api-readiness-test-support';
import fc from 'fast-check';
import {
  api,
  connectionIn,
  files,
  planOn,
  REGISTER,
  removedLines,
  saved,
  saving,
  TASK,
  words,
} from '../../__testUtils__/actions';
import { readingOf, redact } from '../../__testUtils__/judge';
import { criterionKey } from '../../history/evidence/proofs';
import { buildPlatform } from '../../repository/buildPlatform';
import { contentOf } from '../../repository/readRepository';
import { readIssue } from '../../repository/records/readIssue';
import { tickCriterion } from './tickCriterion';

describe('ticking a criterion', () => {
  const criterion = {
    number: 3,
    text: 'A connection becomes healthy against a real stack',
  };
  const withoutNotes = files[TASK].replace(/\n## Implementation Notes[^]*/, '');
  const plain = (text: string) => text.replace(/^<!--.*\n|(?<=\] )#\d /gm, '');
  const tasks = [
    files[TASK],
    withoutNotes,
    plain(files[TASK]),
    plain(withoutNotes),
  ];

  it('changes one box and adds the proof to the notes, whatever the proof says', async () => {
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...tasks),
        words,
        saving,
        async (task, text, how) => {
          const tick = (file: string) =>
            tickCriterion(file, criterion, `Proof\n${text}\nEnd`, redact);
          const clean = tick(task);
          expect(tick(saved(task, how))).toBe(saved(clean, how));
          expect(removedLines(task, clean)).toEqual([
            expect.stringContaining(criterion.text),
          ]);
          expect(clean.match(/^## .*/gm)).toEqual(
            files[TASK].match(/^## .*/gm),
          );
          expect(clean).toMatch(
            /## Implementation Notes\n[^]*Proof\n[^]*End\n(?:<!-- SECTION:NOTES:END -->\n)?$/,
          );
          const { content } = await readingOf({ [TASK]: clean });
          expect(content.records[0].criteria.map(({ done }) => done)).toEqual([
            true,
            true,
            true,
            true,
          ]);
          expect(tick(clean)).toBe(clean);
        },
      ),
      { seed: 14, numRuns: 80 },
    );
  });

  it('refuses one that has been reworded', () => {
    expect(() =>
      tickCriterion(
        files[TASK].replace('a real stack', 'two stacks'),
        criterion,
        'Proof',
        redact,
      ),
    ).toThrow(/has changed/);
  });

  it('gives the text to paste for an issue', async () => {
    const issue = readIssue(
      {
        project: 'acme/infra',
        number: 7,
        title: 'Try it',
        body: '## Acceptance criteria\n\n- [ ] It works',
        isOpen: true,
        labels: [],
        url: 'https://git.example.org/7',
      },
      'acme/infra',
    );
    const readings = [
      await readingOf({
        ...files,
        [REGISTER]: `proofs: [{ record: '${issue.id}', criterion: 1, api: ${api} }]`,
      }),
      {
        name: 'acme/infra',
        type: 'issues' as const,
        content: contentOf([issue]),
      },
    ];
    const open = connectionIn(
      buildPlatform(readings),
    ).knowledge.openCriteria.find(one => one.recordKey === issue.key)!;
    const seen = {
      criterion: criterionKey(open, api),
      api,
      estate: 'prod',
      seenAt: NOW.toISOString(),
      packages: [],
      ready: ['Bucket'],
      present: [],
      skipped: [],
      vouched: [],
    };
    expect(
      planOn(
        readings,
        { type: 'tick-criterion', api, recordKey: issue.key, criterion: 1 },
        [seen],
      ),
    ).toMatchObject({
      paste: expect.stringContaining('`prod`'),
      location: { url: issue.url },
    });
  });
});
