import { demoFiles } from 'api-readiness-test-support';
import { xrd } from '../__testUtils__/definitions';
import { platformOf } from '../__testUtils__/judge';
import { searchApis } from './searchApis';

const task = (id: string, title: string, body: string) =>
  `---\nid: ${id}\ntitle: ${title}\nstatus: To Do\nlabels: [api:Bucket]\n---\n${body}`;

const platform = platformOf({
  'bucket.yaml': xrd('Bucket', 'storage.example.org'),
  'queue.yaml': xrd('Queue', 'messaging.example.org'),
  'backlog/tasks/t-1.md': task(
    'T-1',
    'Count digits',
    `${'Filler here. '.repeat(9)}Cold storage costs (a lot) more.`,
  ),
  'backlog/tasks/t-2.md': task(
    'T-2',
    'Lower the costs',
    'Soon, perhaps.\n\nOr never.',
  ),
  'api-readiness.yaml': `
apis: [{ kind: Queue, owner: couriers }]
defects: [{ id: lost, title: Letters vanish, apis: [Queue], effect: blocks, explanation: The broker drops them. }]
narrowings: [{ id: short, title: Short retention, apis: [Queue], summary: One week at most. }]`,
});

describe('searchApis', () => {
  it.each([
    ['BUCK', 'Bucket', undefined],
    ['messaging', 'Queue', undefined],
    ['couriers', 'Queue', { type: 'owner', text: 'couriers' }],
    [
      'broker',
      'Queue',
      { type: 'defect', id: 'lost', text: 'The broker drops them.' },
    ],
    ['queue  week', 'Queue', { type: 'narrowing', id: 'short' }],
    ['costs', 'Bucket', { id: 'T-2', text: 'Lower the costs' }],
    ['perhaps soon', 'Bucket', { text: 'Soon, perhaps.' }],
    ['t-1', 'Bucket', { type: 'record', text: 'Count digits' }],
    [
      '(a lot)',
      'Bucket',
      { text: expect.stringMatching(/^….*costs \(a lot\) more\.$/) },
    ],
  ])('finds "%s" in %s', async (query, kind, match) => {
    expect(searchApis(await platform, query)).toMatchObject([
      { api: { kind }, ...(match && { match }) },
    ]);
  });

  it.each(['git', 'broker week', 'soon never', 'default', '.*', '[', '\\'])(
    'finds nothing for "%s"',
    async query => expect(searchApis(await platform, query)).toEqual([]),
  );

  it('leaves out an API that a record only mentions', async () => {
    const demo = await platformOf(demoFiles());
    const record = demo.records.find(({ relatedApis }) => relatedApis.length);
    expect(
      searchApis(demo, `${record.id} ${record.title}`).map(({ api }) => api.id),
    ).toEqual(record.apis);
  });
});
