import { demoFiles } from 'api-readiness-test-support';
import { platformOf } from '../__testUtils__/judge';

const apis = Object.fromEntries(
  Object.entries(demoFiles()).filter(([name]) => name.startsWith('apis/')),
);
const bucket = apis['apis/grafana-stack.yaml']
  .replaceAll('GrafanaStack', 'Bucket')
  .replaceAll('grafanastacks', 'buckets');

async function knowledgeFrom(body: string, front = 'status: To Do', more = {}) {
  const platform = await platformOf({
    ...apis,
    'apis/bucket.yaml': bucket,
    'backlog/tasks/t-1 - x.md': `---\nid: T-1\ntitle: X\n${front}\n---\n${body}`,
    ...more,
  });
  return Object.fromEntries(
    platform.apis
      .filter(api => api.knowledge.records.length > 0)
      .map(api => [api.kind, api.knowledge]),
  );
}

describe('linking records to APIs', () => {
  it.each([
    ['About GrafanaStack.', undefined, ['GrafanaStack']],
    ['About XPostgresDatabase.', undefined, ['PostgresDatabase']],
    ['About MyGrafanaStack and GrafanaStack_old.', undefined, []],
    ['Bucket lists are long.', undefined, []],
    ['A `Bucket` is made.', undefined, ['Bucket']],
    ['See buckets.platform.example.org.', undefined, ['Bucket']],
    ['', "labels: ['API:bucket']", ['Bucket']],
    ['', 'references: [./apis/message-queue.yaml#L3]', ['MessageQueue']],
  ])('"%s" with %s belongs to %j', async (body, front, kinds) => {
    expect(Object.keys(await knowledgeFrom(body, front))).toEqual(kinds);
  });

  it('gives each criterion to the API that it names, or else to the main one', async () => {
    const found = await knowledgeFrom(
      'MessageQueue, MessageQueue. Unlike GrafanaStack.\n\nThis is a vendor defect.\n\n## Acceptance Criteria\n- [ ] Works\n- [x] Done\n- [ ] PostgresDatabase too',
    );
    expect(found.MessageQueue).toMatchObject({
      criteria: { done: 1, total: 2 },
      openCriteria: [{ number: 1 }],
      defects: [{ source: 'text' }],
    });
    expect(found.PostgresDatabase).toMatchObject({
      openCriteria: [{ number: 3 }],
      defects: [],
    });
    expect(found.GrafanaStack).toMatchObject({
      openCriteria: [],
      records: [{ relation: 'related' }],
    });
  });

  it('has no open criteria in a task that is done', async () => {
    const found = await knowledgeFrom(
      'MessageQueue\n## Acceptance Criteria\n- [ ] Works',
      'status: Done',
    );
    expect(found.MessageQueue.openCriteria).toEqual([]);
  });

  it('lets the register replace what the same record says in prose', async () => {
    const register =
      'defects: [{ id: d, title: D, apis: [MessageQueue], record: t-1, effect: notice }]';
    const found = await knowledgeFrom('This is a vendor defect.', undefined, {
      'api-readiness.yaml': register,
    });
    expect(found.MessageQueue.defects).toMatchObject([
      { id: 'd', source: 'register', record: 'T-1' },
    ]);
  });
});
