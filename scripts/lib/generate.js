// Writes the files that are made from code. With --check, it only says whether they are current.
require('@backstage/cli/config/nodeTransform.cjs');
const fs = require('node:fs');
const path = require('node:path');
const { stringify } = require('yaml');
const {
  AUTHORITIES,
  CHANGE_CODES,
  FINDING_CODES,
  REASON_CODES,
  REQUEST_STAGES,
} = require('../../plugins/api-readiness-common/src/schemas/codes');
const { referencePages } = require('./reference');

const root = path.resolve(__dirname, '../..');
const load = file => require(path.join(root, file));
const json = value => `${JSON.stringify(value, null, 2)}\n`;

const snapshot = items =>
  `# Made by \`yarn generate\`, in the form that \`kubectl get -o yaml\` writes.\n${stringify(
    { apiVersion: 'v1', items, kind: 'List' },
    { aliasDuplicateObjects: false, version: '1.1' },
  )}`;

function estateRbac() {
  const { buildPlatform, leastRole } = load('packages/engine/src');
  const { role } = leastRole(buildPlatform([]), [], { name: 'api-readiness' });
  const account = { name: 'backstage', namespace: 'backstage' };
  const documents = [
    { apiVersion: 'v1', kind: 'ServiceAccount', metadata: account },
    role,
    {
      apiVersion: role.apiVersion,
      kind: 'ClusterRoleBinding',
      metadata: role.metadata,
      roleRef: {
        apiGroup: 'rbac.authorization.k8s.io',
        kind: role.kind,
        ...role.metadata,
      },
      subjects: [{ kind: 'ServiceAccount', ...account }],
    },
  ];
  return `# Made by \`yarn generate\`. The role holds what every estate needs. Apply what \`api-readiness rbac\`\n# prints over it, to add your own APIs and their children.\n${documents
    .map(document => stringify(document, { aliasDuplicateObjects: false }))
    .join('---\n')}`;
}

const register = load('packages/engine/src').registerJsonSchema();
const routes = load('plugins/api-readiness-backend/src/routes/routes').ROUTES;

const files = {
  'deploy/estate-rbac.yaml': estateRbac(),
  'packages/engine/register.schema.json': json(register),
  'plugins/api-readiness-backend/openapi.json': json(
    load(
      'plugins/api-readiness-backend/src/routes/rest/openApi',
    ).openApiDocument(routes),
  ),
  ...Object.fromEntries(
    Object.entries(load('packages/test-support/src').demoEstates()).map(
      ([name, items]) => [`examples/estates/${name}.yaml`, snapshot(items)],
    ),
  ),
};

function write([name, content]) {
  const file = path.join(root, name);
  if (fs.existsSync(file) && fs.readFileSync(file, 'utf8') === content) return;
  if (process.argv.includes('--check')) {
    console.error(`${name} is out of date. Run: yarn generate`);
    process.exitCode = 1;
  } else {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, content);
  }
}

referencePages({
  config: {
    backend: path.join(root, 'plugins/api-readiness-backend/config.d.ts'),
    catalog: path.join(
      root,
      'plugins/catalog-backend-module-api-readiness/config.d.ts',
    ),
  },
  register,
  codes: {
    AUTHORITIES,
    CHANGE_CODES,
    FINDING_CODES,
    REASON_CODES,
    REQUEST_STAGES,
  },
  failures: [
    ...load('packages/engine/src/verdicts/causes/rules').FAILURES,
    ...load('packages/engine/src/verdicts/causes/causeOfNode').MISTAKES.map(
      cause => ({ ...cause, actor: 'requester' }),
    ),
    ...load('packages/engine/src/verdicts/causes/structuralCauses')
      .STRUCTURAL_CAUSES,
  ],
  routes,
}).then(pages => Object.entries({ ...files, ...pages }).forEach(write));
