// `diff` against `check`, on the estate of 2,000 instances.
const { execFile, execFileSync } = require('node:child_process');
const path = require('node:path');
const { GitRepository, KubeApiServer } = require('./load')(
  'packages/test-support/src',
);
const { fill, INSTANCES, prepare } = require('./filling');
const { percentile, progress, reportRatio, timed } = require('./measuring');
const { range, repository } = require('./objects');

const ROOT = path.resolve(__dirname, '../..');
const RUNS = 5;

/** The API, with a rule that each of a request's 15 settings is checked against. */
function definitionWith(pattern) {
  const [xrd, composition] = repository(1, 0)['apis/0.yaml'].split('\n---\n');
  const definition = JSON.parse(xrd);
  const object = properties => ({ type: 'object', properties });
  const items = object({
    name: { type: 'string' },
    value: { type: 'string', pattern },
    enabled: { type: 'boolean' },
  });
  const { spec } =
    definition.spec.versions[0].schema.openAPIV3Schema.properties;
  spec.properties.forProvider = object({ settings: { type: 'array', items } });
  return {
    'apis/0.yaml': `${JSON.stringify(definition)}\n---\n${composition}`,
  };
}

/** Runs the bundle directly, so that the wrapper script's set-up is not measured. */
const command = args =>
  new Promise((resolve, reject) => {
    execFile(
      process.execPath,
      [path.join(ROOT, '.tools/api-readiness.js'), ...args, '--json'],
      (error, stdout) => (stdout ? resolve(JSON.parse(stdout)) : reject(error)),
    );
  });

module.exports = async scratch => {
  execFileSync(path.join(ROOT, 'scripts/api-readiness'), ['--version']);
  const git = new GitRepository(scratch.folder(repository(1, 5)));
  git.commit('Add the API', definitionWith('^value-'));
  git.commit('Refuse the first instance', definitionWith('^value-[1-9]'));
  const server = await KubeApiServer.start();
  try {
    await prepare(server);
    await fill(server, 0, INSTANCES);
    const kubeconfig = server.kubeconfigOf('admin');
    const inputs = [
      '--repo',
      git.root,
      '--kubeconfig',
      kubeconfig,
      '--context',
      'admin',
    ];
    const diff = async () => {
      const { changes } = await command([
        'diff',
        '--base',
        'HEAD~1',
        ...inputs,
      ]);
      if (!changes.some(c => c.code === 'request-invalid' && c.count === 1))
        throw new Error(`No request was refused: ${JSON.stringify(changes)}`);
    };
    const times = { check: [], diff: [] };
    for (const run of range(RUNS)) {
      progress('Running check and diff alternately', run, RUNS);
      times.check.push(await timed(() => command(['check', ...inputs])));
      times.diff.push(await timed(diff));
    }
    reportRatio(
      "diff's wall time, in checks",
      percentile(times.diff, 0.5),
      percentile(times.check, 0.5),
      1.5,
      'ms',
    );
  } finally {
    await server.stop();
  }
};
