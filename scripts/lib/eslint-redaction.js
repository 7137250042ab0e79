// Text is redacted where it enters (docs/development/state.md). A new inlet is declared here, and gets a test with a planted secret.
const message =
  'Redact text once, where it enters. If this is a new inlet, add it to scripts/lib/eslint-redaction.js.';
const RULES = [
  'createRedactor',
  'createPatternRedactor',
  'redactBuiltIn',
  'redactCertain',
  'redactError',
  'redactLabelled',
];

/** By package, the files under `src/` that may import the rules. */
const INLETS = {
  'packages/engine': [
    'index.ts',
    'util/redaction/*',
    'ecosystems/health/projectStatus.ts',
    'estates/{project,projectOutputs,live/errors,snapshots/format,snapshots/load}.ts',
    'estates/live/signIn/runPlugin.ts',
    'repository/{readRepository,threads/parseThread}.ts',
    'repository/{pins/readPinHistories,records/RecordSourceReader}.ts',
    'requests/{credentials,preflight}.ts',
    'verdicts/causes/**',
    'history/evidence/exportFailure.ts',
  ],
  'plugins/api-readiness-backend': [
    'config/*',
    'hosts/refusals.ts',
    'pullRequests/PullRequestFollower.ts',
    'routes/{rest/Dispatcher,ownerActions/OwnerActionService}.ts',
    'state/upkeep/*',
    'sync/{GithubIssueSource,RepositorySync}.ts',
  ],
};

/** The ESLint overrides for a package. */
module.exports = name =>
  INLETS[name]
    ? [
        {
          files: ['src/**/*.ts'],
          excludedFiles: [
            '**/*.test.*',
            '**/__testUtils__/**',
            ...INLETS[name].map(file => `src/${file}`),
          ],
          rules: {
            '@typescript-eslint/no-restricted-imports': [
              'error',
              {
                patterns: [
                  {
                    group: ['api-readiness-engine', '**/redaction/*'],
                    importNames: RULES,
                    message,
                  },
                ],
              },
            ],
          },
        },
      ]
    : [];
