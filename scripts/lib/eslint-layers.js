// Imports point the way that data flows (docs/development/architecture.md). A new layer is declared here.
const path = require('node:path');
const createConfig = require('@backstage/cli/config/eslint-factory');
const frameworkNames = require('./eslint-frameworks');
const redactionInlets = require('./eslint-redaction');

const root = path.resolve(__dirname, '../..');
const COMMON = 'backstage-plugin-api-readiness-common';
const ENGINE = 'api-readiness-engine';
const NODE = 'backstage-plugin-api-readiness-node';
const TEST_SUPPORT = 'api-readiness-test-support';

/** The project's packages that each package's source may import. */
const PACKAGES = {
  'plugins/api-readiness-common': [],
  'packages/engine': [COMMON],
  'packages/cli': [COMMON, ENGINE],
  'plugins/api-readiness-node': [ENGINE],
  'plugins/api-readiness-backend': [COMMON, ENGINE, NODE],
  'plugins/api-readiness-backend-module-example': [NODE],
  'plugins/catalog-backend-module-api-readiness': [COMMON],
  'plugins/scaffolder-backend-module-api-readiness': [COMMON],
  'plugins/search-backend-module-api-readiness': [COMMON],
  'plugins/api-readiness': [COMMON],
};

/** The engine's folders, upstream first. Each may import only those before it. */
const ENGINE_LAYERS = [
  'util',
  'model',
  'ecosystems',
  'repository',
  'estates',
  'verdicts',
  'requests',
  'history',
  'changes',
];

const engineZones = ENGINE_LAYERS.flatMap((layer, index) =>
  ENGINE_LAYERS.slice(index + 1).map(later => ({
    target: path.join(root, 'packages/engine/src', layer),
    from: path.join(root, 'packages/engine/src', later),
    message: `Data flows from ${layer} to ${later}, so ${layer} may not import it.`,
  })),
);

// The repository and the estates are peers: neither knows the other.
engineZones.push({
  target: path.join(root, 'packages/engine/src/estates'),
  from: path.join(root, 'packages/engine/src/repository'),
  message:
    'estates/ may not import repository/. It gets what to read from a ReadPlan.',
});

module.exports = dir => {
  const name = path.relative(root, dir).split(path.sep).join('/');
  const allowed = PACKAGES[name];
  const isEngine = name === 'packages/engine';
  const forbidden = [
    ...Object.keys(PACKAGES).map(
      other => require(path.join(root, other, 'package.json')).name,
    ),
    TEST_SUPPORT,
  ].filter(other => allowed && !allowed.includes(other));

  const config = createConfig(dir, {
    restrictedSrcImports: forbidden
      .flatMap(other => [other, `${other}/internal`])
      .map(other => ({
        name: other,
        message: 'This import points against the flow of data.',
      })),
    restrictedImportPatterns: isEngine
      ? ['@backstage/*', 'knex', 'express', 'react']
      : [],
    settings: {
      'import/resolver': { node: { extensions: ['.ts', '.tsx', '.js'] } },
    },
    rules: {
      '@typescript-eslint/no-explicit-any': 'error',
      'jest/expect-expect': [
        'error',
        { assertFunctionNames: ['expect', 'expect*', '**.expect'] },
      ],
      ...(isEngine && {
        'import/no-restricted-paths': ['error', { zones: engineZones }],
      }),
    },
    testRules: { 'import/no-restricted-paths': 'off' },
  });
  if (allowed) {
    const [, ...inherited] = config.rules['no-restricted-syntax'];
    config.overrides.push(frameworkNames(inherited), ...redactionInlets(name));
  }
  return config;
};
