// Each kubeconfig goes to the real kubectl and to the command, against a real kube-apiserver.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import net from 'node:net';
import path from 'node:path';
import {
  describeWith,
  findProgram,
  freePort,
  KubeApiServer,
  kubeconfigText,
  plantedKey,
  RunningProgram,
  suiteScratch,
} from 'api-readiness-test-support';
import { cli } from './__testUtils__/cli';

jest.setTimeout(120_000);

const scratch = suiteScratch();
const apiVersion = 'client.authentication.k8s.io/v1';

describeWith(...KubeApiServer.programs, 'kubectl')('signing in', () => {
  let server;
  let proxy;
  let tunnels;

  beforeAll(async () => {
    server = await KubeApiServer.start();
    proxy = http.createServer().on('connect', (request, socket) => {
      tunnels.push(request.headers['proxy-authorization']);
      const upstream = net.connect(+new URL(server.url).port, '127.0.0.1');
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      socket.on('error', () => upstream.destroy()).pipe(upstream);
      upstream.on('error', () => socket.destroy()).pipe(socket);
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
  });
  afterAll(async () => {
    proxy?.close();
    await server?.stop();
  });
  afterEach(() => jest.restoreAllMocks());

  const proxyUrl = () => `http://me:p%40ss@127.0.0.1:${proxy.address().port}`;
  const printing = (status = { token: server.tokens.admin }) =>
    `echo '${JSON.stringify({ apiVersion, kind: 'ExecCredential', status })}'`;
  const plugin = (script, more = {}) => ({
    user: {
      exec: {
        apiVersion,
        command: './bin/plugin',
        interactiveMode: 'IfAvailable',
        ...more,
      },
    },
    files: {
      'bin/plugin': `#!/bin/sh\nLOG="$(dirname "$0")/../log"\necho "$KUBERNETES_EXEC_INFO" >> "$LOG"\n${script}\n`,
    },
  });

  /** What each of the two did: whether it worked, its stderr, its plugin's runs, and the proxy's tunnels. */
  async function compare({ cluster = {}, user, files = {}, env = {} }) {
    jest.replaceProperty(process, 'env', { PATH: process.env.PATH, ...env });
    const config = kubeconfigText(
      {
        server: server.url,
        'certificate-authority': server.caFile,
        ...cluster,
      },
      user ?? { token: server.tokens.admin },
    );
    async function observe(run) {
      const folder = scratch.folder({ ...files, config, log: '' });
      for (const name of Object.keys(files))
        fs.chmodSync(path.join(folder, name), 0o700);
      tunnels = [];
      const flags = ['--kubeconfig', `${folder}/config`, '--context', 'x'];
      const { status, stderr } = await run(flags, folder);
      const log = fs.readFileSync(`${folder}/log`, 'utf8').split('\n');
      const runs = log.filter(Boolean).map(line => JSON.parse(line));
      return { works: !status, stderr, runs, tunnels: [...new Set(tunnels)] };
    }
    const kubectl = await observe(
      flags =>
        new Promise(resolve =>
          execFile(
            findProgram('kubectl'),
            [...flags, 'get', '--raw', '/api/v1/namespaces'],
            { env: process.env },
            (status, _, stderr) => resolve({ status, stderr }),
          ),
        ),
    );
    const ours = await observe((flags, folder) =>
      cli('snapshot', ...flags, '-o', `${folder}/snapshot.json`),
    );
    // kubectl runs a plugin that fails a second time.
    const runs = kubectl.runs.slice(0, 1);
    expect(ours).toEqual({ ...kubectl, runs, stderr: ours.stderr });
    return ours;
  }

  it('reads a tokenFile beside the kubeconfig, before any token', async () => {
    const { works } = await compare({
      user: { tokenFile: 'token', token: 'stale' },
      files: { token: `${server.tokens.admin}\n` },
    });
    expect(works).toBe(true);
  });

  it('impersonates a user and their groups', async () => {
    const { works, stderr } = await compare({
      user: {
        token: server.tokens.admin,
        as: 'someone',
        'as-groups': ['readers', 'system:masters'],
      },
    });
    expect([works, stderr.includes('403')]).toEqual([true, false]);
  });

  it.each([
    ['HTTPS_PROXY', '', 1],
    ['https_proxy', 'example.org,0.0.0.0:1', 1],
    ['HTTPS_PROXY', 'example.org, 0.0.0.0/8', 0],
  ])('follows %s, with NO_PROXY=%s', async (name, exempt, count) => {
    const ours = await compare({
      // It reaches loopback too, and unlike 127.0.0.1 may be proxied.
      cluster: {
        server: server.url.replace('127.0.0.1', '0.0.0.0'),
        'tls-server-name': 'kubernetes',
      },
      env: { [name]: proxyUrl(), NO_PROXY: exempt },
    });
    expect([ours.works, ours.tunnels.length]).toEqual([true, count]);
  });

  it('follows proxy-url, even to loopback', async () => {
    expect(
      await compare({ cluster: { 'proxy-url': proxyUrl() } }),
    ).toMatchObject({ works: true, tunnels: [`Basic ${btoa('me:p@ss')}`] });
  });

  it("reads through kubectl proxy's plain HTTP", async () => {
    const port = await freePort();
    const program = new RunningProgram('kubectl', [
      'proxy',
      `--kubeconfig=${server.kubeconfigOf('admin')}`,
      `--port=${port}`,
    ]);
    await program.ready(() => expect(program.output).toContain('Starting'));
    const { works } = await compare({
      cluster: { server: `http://127.0.0.1:${port}` },
      // It would be refused, if it were sent.
      user: { token: 'stale' },
    }).finally(() => program.stop());
    expect(works).toBe(true);
  });

  it('runs a relative plugin once, tells it the cluster, and shows its prompt', async () => {
    const prompt =
      'To sign in, open https://login.example.org/device?user_code=WDJB-MJHT and enter the code WDJB-MJHT to authenticate.';
    const ours = await compare({
      ...plugin(`echo '${prompt}' >&2; ${printing()}`, {
        provideClusterInfo: true,
      }),
      cluster: {
        extensions: [
          { name: 'client.authentication.k8s.io/exec', extension: { a: 1 } },
        ],
      },
    });
    expect(ours).toMatchObject({
      works: true,
      stderr: expect.stringContaining(prompt),
      runs: [{ spec: { cluster: { server: server.url, config: { a: 1 } } } }],
    });
  });

  it('names a plugin that fails, with its cause and without its secrets', async () => {
    const key = plantedKey();
    const { stderr } = await compare(
      plugin(`echo "SSO session expired for $APP_SECRET $GIVEN" >&2; exit 3`, {
        env: [
          { name: 'APP_SECRET', value: 'opensesame' },
          { name: 'GIVEN', value: key.pem },
        ],
      }),
    );
    expect(stderr).toContain('credential plugin, plugin, failed (exit code 3)');
    expect(stderr).toContain('SSO session expired');
    expect(stderr).not.toMatch(/opensesame|network/);
    expect(key.isIn(stderr)).toBe(false);
  });

  it.each([
    [
      'brew install it',
      () => plugin('', { command: './none', installHint: 'brew install it' }),
    ],
    ['printed no credentials', () => plugin('echo private-token')],
    ['needs a terminal', () => plugin('', { interactiveMode: 'Always' })],
    [
      'CA file cannot be read',
      () => ({ cluster: { 'certificate-authority': 'none.crt' } }),
    ],
    ['has a line break', () => ({ user: { token: 'private-token\n' } })],
    ['token file cannot be read', () => ({ user: { tokenFile: 'none' } })],
    [
      'certificate is not trusted',
      () => ({ cluster: { 'certificate-authority': '' } }),
    ],
    [
      'certificate is not trusted',
      () => ({ cluster: { 'tls-server-name': 'other.example.org' } }),
    ],
  ])('fails, and says "%s"', async (cause, setup) => {
    const { works, stderr } = await compare(setup());
    expect([works, stderr]).toEqual([false, expect.stringContaining(cause)]);
    expect(stderr).not.toMatch(/private-token|network/);
  });
});
