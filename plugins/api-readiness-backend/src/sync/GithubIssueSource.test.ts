import { once } from 'node:events';
import http from 'node:http';
import { CONNECTION_API, DATABASE_API } from 'api-readiness-test-support';
import { DEMO, startPlugin } from '../__testUtils__/backend';

const OLD = '2026-01-01T00:00:00Z';
const issue = (number: number, more = {}) => ({
  number,
  title: `Issue ${number}`,
  body: null,
  state: 'open',
  labels: [{ name: 'Platform' }],
  created_at: OLD,
  updated_at: OLD,
  ...more,
});

describe('GitHub issues', () => {
  let server;
  let plugin;
  let issues;
  let asked;
  let fault;

  // A stand-in for GitHub's list of a repository's issues, with its paging and its filters.
  function serve(request, response) {
    const url = new URL(request.url, `http://${request.headers.host}`);
    const query = Object.fromEntries(url.searchParams);
    asked.push({
      ...query,
      path: url.pathname,
      authorization: request.headers.authorization,
    });
    const answer = (status, headers, body) =>
      response
        .writeHead(status, { 'content-type': 'application/json', ...headers })
        .end(JSON.stringify(body));
    const refusal = fault?.(query);
    if (refusal) return answer(...refusal);
    const [page, size] = [Number(query.page ?? 1), Number(query.per_page)];
    const found = issues
      .filter(
        ({ labels }) =>
          !query.labels ||
          labels.some(({ name }) => name.toLowerCase() === query.labels),
      )
      .filter(({ updated_at: updated }) => updated >= (query.since ?? ''));
    url.searchParams.set('page', `${page + 1}`);
    return answer(
      200,
      found.length > page * size ? { link: `<${url}>; rel="next"` } : {},
      found.slice((page - 1) * size, page * size),
    );
  }
  const edit = (number, changes) =>
    Object.assign(issues[number - 1], changes, {
      updated_at: new Date().toISOString(),
    });
  const count = async () =>
    (await plugin.get('/records?limit=500')).items.filter(
      record => record.type === 'issue',
    ).length;
  const criteria = async () =>
    (await plugin.get(`/apis/${CONNECTION_API}`)).openCriteria
      .map(({ record, text }) => `${record} ${text}`)
      .slice(1);
  const error = async () =>
    (await plugin.get('/platform')).repositories[1].error?.detail;

  beforeEach(async () => {
    [asked, fault] = [[], undefined];
    issues = Array.from({ length: 150 }, (_, index) => issue(index + 1));
    issues[0].body =
      'GrafanaProvisioningConnection is silent.\n\n## Acceptance criteria\n- It reports status';
    issues.push(issue(151, { pull_request: {} }), issue(152, { labels: [] }));
    server = http.createServer(serve);
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const host = `127.0.0.1:${server.address().port}`;
    plugin = await startPlugin(
      {
        ...DEMO,
        issues: [{ url: `http://${host}/acme/platform`, labels: ['platform'] }],
      },
      {
        config: {
          integrations: {
            github: [
              { host, apiBaseUrl: `http://${host}/api/v3`, token: 'stand-in' },
            ],
          },
        },
      },
    );
  });
  afterEach(async () => {
    await plugin.backend.stop();
    server.closeAllConnections();
    server.close();
  });

  it('are read by label and by page, without pull requests, and then only as they change', async () => {
    await plugin.sync();
    expect([await count(), await criteria()]).toEqual([
      150,
      ['platform#1 It reports status'],
    ]);
    expect(asked.splice(0)).toMatchObject(
      Array(2).fill({
        path: '/api/v3/repos/acme/platform/issues',
        authorization: 'Bearer stand-in',
      }),
    );

    edit(1, { state: 'closed' });
    edit(2, { labels: [] });
    await plugin.sync();
    expect([await count(), await criteria(), asked]).toMatchObject([
      149,
      [],
      [{ since: expect.any(String) }],
    ]);
  });

  it('stay as they were known when a read fails part of the way, and change no verdict', async () => {
    await plugin.sync();
    issues.forEach(({ number }) => edit(number, { labels: [] }));
    fault = ({ page }) => page && [502, {}, { message: 'Bad gateway' }];
    await plugin.sync();
    expect([await count(), await error()]).toEqual([
      150,
      'GitHub answered 502, "Bad gateway"',
    ]);
    expect(
      (await plugin.get(`/apis/${DATABASE_API}`)).estates.staging.verdict,
    ).toBe('usable');
    fault = undefined;
    await plugin.sync();
    expect([await count(), await error()]).toEqual([0, undefined]);
  });

  it('wait out a short rate limit, and are not asked for during a long one', async () => {
    fault = () =>
      asked.length === 1 && [
        403,
        { 'retry-after': '1' },
        { message: 'You have exceeded a secondary rate limit' },
      ];
    await plugin.sync();
    expect(await count()).toBe(150);

    asked.length = 0;
    fault = () => [
      403,
      {
        'x-ratelimit-remaining': '0',
        'x-ratelimit-reset': `${Math.round(Date.now() / 1000) + 3000}`,
      },
      { message: 'API rate limit exceeded' },
    ];
    await plugin.sync();
    await plugin.sync();
    expect([asked.length, await count(), await error()]).toEqual([
      1,
      150,
      expect.stringContaining('rate limit is used up'),
    ]);
  });
});
