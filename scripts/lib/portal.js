// Runs the portal's backend for scripts/start, with config made from its options.
const { spawn } = require('node:child_process');
const fs = require('node:fs');
const net = require('node:net');
const path = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const { parseArgs } = require('node:util');
const { findDatabase } = require('./databases');

const root = path.resolve(__dirname, '../..');
const data = path.join(root, '.data');

const USAGE = `Usage: scripts/start [options]

Serves the portal on loopback. Without --repo, --context or --estate, it shows the demo.

  --repo DIR              a checkout of your platform's repository (repeatable)
  --context NAME          a live estate, by its kubeconfig context (repeatable)
  --kubeconfig FILE       the kubeconfig to use (default: where kubectl looks)
  --estate NAME=SNAPSHOT  an estate from a snapshot file or folder (repeatable)
  --config FILE           more Backstage config, which wins over the rest (repeatable)
  --port NUMBER           the port (default: 7007)`;

function fail(message) {
  console.error(`error: ${message}`);
  process.exit(2);
}

function readOptions() {
  const repeatable = { type: 'string', multiple: true, default: [] };
  try {
    return parseArgs({
      options: {
        repo: repeatable,
        context: repeatable,
        estate: repeatable,
        config: repeatable,
        kubeconfig: { type: 'string' },
        port: { type: 'string', default: '7007' },
        help: { type: 'boolean', short: 'h' },
        'only-check': { type: 'boolean' },
      },
    }).values;
  } catch (error) {
    return fail(`${error.message}\n\n${USAGE}`);
  }
}

function existing(option, file) {
  if (!fs.existsSync(file))
    fail(`--${option} ${file}: there is no such file or folder.`);
  return path.resolve(file);
}

/** The user's own platform, or nothing for the demo. */
function platformOf({ repo, context, estate, kubeconfig }) {
  if (repo.length + context.length + estate.length === 0) return undefined;
  const file = kubeconfig && existing('kubeconfig', kubeconfig);
  const snapshots = estate.map(value => {
    const [, name, snapshot] =
      /^([^=]+)=(.+)$/.exec(value) ??
      fail(`--estate ${value}: write it as NAME=SNAPSHOT.`);
    return { name, snapshot: path.resolve(snapshot) };
  });
  const estates = [
    ...context.map(name => ({
      name,
      kubeconfig: { path: file, context: name },
    })),
    ...snapshots,
  ];
  const twice = estates.find(
    ({ name }, index) =>
      estates.findIndex(other => other.name === name) < index,
  );
  if (twice) fail(`Two estates are named "${twice.name}".`);
  return {
    repositories: repo.map(folder => ({ path: existing('repo', folder) })),
    estates,
  };
}

/**
 * A missing snapshot that was used before is an outage, which the portal shows. Any other missing
 * snapshot is a typo.
 */
function checkSnapshots({ estates }, database) {
  for (const { snapshot } of estates)
    if (snapshot && !database.hasRead(snapshot)) existing('estate', snapshot);
}

function checkPort(port) {
  if (!Number.isInteger(port) || port < 1 || port > 65535)
    fail('--port must be a number from 1 to 65535.');
  return new Promise(resolve => {
    const server = net
      .createServer()
      .listen(port, '127.0.0.1', () => server.close(resolve));
    server.on('error', error =>
      fail(
        `Port ${port} cannot be used (${error.code}). Stop what is using it, or give --port.`,
      ),
    );
  });
}

/** Loaded late, since the options are checked before any package is installed. */
const demoOn = port =>
  require('./demo').copyDemo(
    path.join(root, 'examples'),
    path.join(data, `demo-${port}`),
  );

function writeConfig(url, port, platform, directory) {
  const config = {
    app: { baseUrl: url },
    backend: {
      baseUrl: url,
      listen: { port },
      database: { connection: { directory } },
    },
    apiReadiness: platform ?? demoOn(port),
    demo: platform ? { guestOwnsAll: true } : { sampleHistory: true },
    // The demo's own template asks for an API that only the demo has.
    catalog: platform && {
      locations: [
        {
          type: 'file',
          target: path.join(root, 'examples/org.yaml'),
          rules: [{ allow: ['User', 'Group'] }],
        },
      ],
    },
  };
  const file = path.join(data, `app-config.${port}.yaml`);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  // Backstage would take "${" in a path for an environment variable.
  fs.writeFileSync(
    file,
    JSON.stringify(config, null, 2).replaceAll('${', () => '$${'),
  );
  return file;
}

async function announceWhenReady(url) {
  const isReady = () =>
    fetch(`${url}/.backstage/health/v1/readiness`).then(
      response => response.ok,
      () => false,
    );
  while (!(await isReady())) await sleep(300);
  console.error(
    `==> The portal is at ${url} (enter as a guest; Ctrl+C stops it)`,
  );
}

async function main() {
  const options = readOptions();
  if (options.help) {
    console.log(USAGE);
    return;
  }
  const port = Number(options.port);
  const platform = platformOf(options);
  // Each platform has a database of its own, so that the demo's entities never show beside real ones.
  const database = platform && findDatabase(data, platform);
  if (database) checkSnapshots(platform, database);
  const extraConfigs = options.config.map(file => existing('config', file));
  await checkPort(port);
  if (options['only-check']) return;

  database?.claim();

  const directory = database?.directory ?? path.join(data, 'demo');
  const url = `http://localhost:${port}`;
  const configs = [
    path.join(root, 'app-config.yaml'),
    writeConfig(url, port, platform, directory),
    ...extraConfigs,
  ];
  console.error(
    `==> Starting the portal on ${platform ? 'your platform' : 'the demo'}`,
  );
  const backend = spawn(
    process.execPath,
    [
      '--no-deprecation',
      '--require',
      '@backstage/cli/config/nodeTransform.cjs',
      'src/index.ts',
      ...configs.flatMap(file => ['--config', file]),
    ],
    // Guest sign-in works only in development.
    {
      cwd: path.join(root, 'packages/backend'),
      stdio: 'inherit',
      env: { LOG_LEVEL: 'warn', ...process.env, NODE_ENV: 'development' },
    },
  );
  for (const signal of ['SIGINT', 'SIGTERM'])
    process.on(signal, () => backend.kill(signal));
  backend.on('exit', code => process.exit(code ?? 1));
  await announceWhenReady(url);
}

main();
