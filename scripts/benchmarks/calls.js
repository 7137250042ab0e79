// What the `routes` benchmark asks: each GET route and MCP tool, as pages and agents call them.
const load = require('./load');
const { apiId, GROUP, kindOf } = require('./objects');
const { ESTATES, idOf } = require('./years');

const { ROUTES } = load('plugins/api-readiness-backend/src/routes/routes');

const [api, estate, failure] = [apiId(0), ESTATES[0], idOf('failure', 0)];
const instance = { api, estate, namespace: 'team-0', name: 'thing-0' };

/** Another last day for each run, because a slow report is reused whatever has changed. */
const until = run =>
  new Date(Date.now() - run * 24 * 60 * 60_000).toISOString().slice(0, 10);

/** A route that is not here is called without a query. */
const queriesFor = run => ({
  '/apis': [{}, { q: 'thing7x' }],
  '/apis/{id}/form': [{ estate }],
  '/apis/{id}/form/aids': [{ estate }],
  '/evidence': [
    {},
    { api },
    { api: apiId(299), estate },
    { namespace: 'team-0' },
    { state: 'ongoing' },
    { state: 'pinned' },
    { q: 'denied policy' },
    { q: 'LimitExceeded' },
    { q: 'nowhere' },
  ],
  '/history': [{}, { api }, { estate }, { days: 30 }, { api, days: 365 }],
  '/inbox': [{}, { scope: 'all' }],
  '/owner-actions/draft': [{ failure }],
  '/report': [{}, { days: 365 }, { api, days: 365 }].map(query => ({
    ...query,
    until: until(run),
  })),
  '/requests/source': [instance],
  '/reviews': [
    { scope: 'all' },
    { scope: 'all', include: 'settled' },
    { id: 'defect:defect-1' },
  ],
  '/timeline': [{}, { days: 30 }, { api }],
});

const MANIFEST = JSON.stringify({
  apiVersion: `${GROUP}/v1`,
  kind: kindOf(0),
  metadata: { name: instance.name, namespace: instance.namespace },
  spec: {},
});

/** By name, the input of each MCP tool. */
const toolsFor = run => ({
  'search-apis': { query: 'thing7x' },
  'get-readiness': { api },
  'get-reference': { api },
  'list-open-criteria': {},
  'get-inbox': { scope: 'all' },
  'get-report': { days: 29, until: until(run) },
  'preflight-manifest': { estate, manifest: MANIFEST },
  'get-instance': instance,
  'preview-delete': instance,
  'list-my-requests': {},
  explain: { message: 'AccessDenied: not authorized to perform: s3:PutObject' },
});

const urlsFor = run =>
  ROUTES.filter(({ method }) => method === 'get').flatMap(({ path }) =>
    (queriesFor(run)[path] ?? [{}]).map(
      query =>
        `${path
          .replace('{id}', path.startsWith('/evidence') ? failure : api)
          .replace('{name}', estate)}?${new URLSearchParams(query)}`,
    ),
  );

module.exports = { MANIFEST, toolsFor, urlsFor };
