// `diff` against `check`, on the estate of 2,000 instances, and `diff` on a storm of events.
const { execFile } = require('node:child_process');
const { GitRepository, KubeApiServer, listOf, warningEvent } =
  require('./load')('packages/test-support/src');
const { buildCommand, BUNDLE, cpuOfEach } = require('./command');
const { fill, INSTANCES, prepare } = require('./filling');
const { percentile, progress, reportRatio, timed } = require('./measuring');
const { fixtures, instance, range, repository } = require('./objects');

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

const command = args =>
  new Promise((resolve, reject) => {
    execFile(process.execPath, [BUNDLE, ...args, '--json'], (error, stdout) =>
      stdout ? resolve(JSON.parse(stdout)) : reject(error),
    );
  });

/** Every event is about one failing object, and has its own message. */
function compareStorms(scratch, git) {
  const failing = instance(49);
  const about = failing.find(({ kind }) => kind === 'Part0x');
  const commands = [2000, 20_000].map(count => {
    const events = range(count).map(n =>
      warningEvent(about, 'CannotCreate', `attempt ${n} was refused`),
    );
    const snapshot = scratch.file(
      'storm.json',
      listOf([...fixtures(1), ...failing, ...events]),
    );
    const inputs = ['--repo', git.root, '--estate', `prod=${snapshot}`];
    return ['diff', '--base', 'HEAD~1', ...inputs];
  });
  const [few, many] = cpuOfEach('Running diff on events', commands, output => {
    if (/"not-checked"/.test(output) || !JSON.parse(output).changes.length)
      throw new Error(`The estate was not compared: ${output}`);
  });
  reportRatio('CPU of diff, 20,000 events against 2,000', many, few, 10, 's');
}

module.exports = async scratch => {
  buildCommand();
  const git = new GitRepository(scratch.folder(repository(1, 5)));
  git.commit('Add the API', definitionWith('^value-'));
  git.commit('Refuse the first instance', definitionWith('^value-[1-9]'));
  compareStorms(scratch, git);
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
