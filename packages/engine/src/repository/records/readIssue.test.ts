import { plantedKey } from 'api-readiness-test-support';
import { createRedactor } from '../../util/redaction/redact';
import { readIssue, type Issue } from './readIssue';
import { RecordSourceReader } from './RecordSourceReader';

const issueWith = (body: string): Issue => ({
  project: 'acme/platform',
  number: 7,
  title: 'No status',
  body,
  isOpen: true,
  labels: [],
});
const criteria = (body: string) =>
  readIssue(issueWith(body), 'issues').criteria.map(
    ({ text, done }) => `${done ? '+' : '-'}${text}`,
  );

describe('readIssue', () => {
  it.each([
    [
      'a task list',
      '- [ ] other\n\n## Acceptance criteria\n- [x] One\n- [ ] Two\n  - a remark\n\n## Notes\n- [ ] later',
      ['+One', '-Two'],
    ],
    [
      'plain bullets',
      '### Acceptance Criteria:\r\n\r\n* One\r\n  * detail\r\n* Two\r\n  lines\r\n# Next\r\n* no',
      ['-One', '-Two lines'],
    ],
    [
      'a bold heading',
      '**Acceptance criteria**\n1. One\n2. Two\n\nNotes\n\n- no',
      ['-One', '-Two'],
    ],
    [
      'pasted text',
      'Cause\n\n• no\n\nAcceptance criteria\n\n• One\n• Two\n\nNotes\n\n• no',
      ['-One', '-Two'],
    ],
    [
      'a task list without a heading',
      'Do these:\n- [X] One\n- a remark\n- [ ] Two',
      ['+One', '-Two'],
    ],
    ['bullets without a heading', '- One\n- Two', []],
    [
      'a list in code or in a comment',
      '```\n- [ ] no\n```\n<!--\n- [ ] no\n-->',
      [],
    ],
  ])('reads %s', (_, body, expected) => {
    expect(criteria(body)).toEqual(expected);
  });

  it('is redacted by its reader, and closes with its issue', async () => {
    const key = plantedKey();
    const text = `Use ${key.base64} for acme_42`;
    const issue = {
      ...issueWith(`- [ ] ${text}`),
      title: text,
      labels: [key.base64],
      isOpen: false,
    };
    const [record] = await new RecordSourceReader(
      { name: 'issues', read: async () => [issue] },
      createRedactor(['acme_\\d+']),
    ).read(new AbortController().signal);
    expect(record.criteria[0].text).toBe('Use [redacted] for [redacted]');
    expect(record).toMatchObject({
      id: 'platform#7',
      type: 'issue',
      stage: 'closed',
    });
    expect(key.isIn(JSON.stringify(record))).toBe(false);
  });
});
