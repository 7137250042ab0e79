import { once } from 'node:events';
import http from 'node:http';
import { suiteScratch } from 'api-readiness-test-support';
import { inClusterTransport, kubeconfigTransport } from './kubeconfig';
import { readLiveEstate } from './LiveEstate';
import { readText } from './responses';

const scratch = suiteScratch();

describe('plain HTTP', () => {
  it('carries whom to act as, and no token', async () => {
    const proxy = http.createServer(({ headers }, response) =>
      response.end(JSON.stringify(headers)),
    );
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    const server = `http://127.0.0.1:${proxy.address().port}`;
    const config = {
      clusters: [{ name: 'c', cluster: { server } }],
      users: [{ name: 'u', user: { token: 'private', as: 'reader' } }],
      contexts: [{ name: 'x', context: { cluster: 'c', user: 'u' } }],
    };
    const path = scratch.file('config', JSON.stringify(config));
    const headers = await kubeconfigTransport({ path, context: 'x' })
      .get('/api', { accept: '', signal: new AbortController().signal })
      .then(async ({ body }) => JSON.parse(await readText(body)))
      .finally(() => proxy.close());
    expect(headers['impersonate-user']).toBe('reader');
    expect(headers.authorization).toBeUndefined();
  });
});

describe('an estate that is set up wrongly', () => {
  const errorOf = async transport =>
    (await readLiveEstate({ transport, plan: { crds: [], rules: [] } })).error;

  it('names the nearest context', async () => {
    const path = scratch.file(
      'config',
      'contexts: [{ name: prod, context: { cluster: c } }]',
    );
    expect(
      (await errorOf(kubeconfigTransport({ path, context: 'prd' }))).detail,
    ).toContain('Did you mean "prod"');
  });

  it.each(['private-token\n]', '*private-token }', '!private-token }'])(
    'does not quote a kubeconfig that breaks at %j',
    async rest => {
      const path = scratch.file('config', `users:\n- user: { token: ${rest}`);
      const { detail } = await errorOf(kubeconfigTransport({ path }));
      expect([detail.includes(path), detail.includes('private-token')]).toEqual(
        [true, false],
      );
    },
  );

  it('does not wait for a sign-in helper that hangs', async () => {
    const exec = {
      command: process.execPath,
      args: ['-e', 'setTimeout(() => {}, 1000)'],
    };
    const config = {
      clusters: [{ name: 'c', cluster: { server: 'https://127.0.0.1:1' } }],
      users: [{ name: 'u', user: { exec } }],
      contexts: [{ name: 'x', context: { cluster: 'c', user: 'u' } }],
    };
    const transport = kubeconfigTransport({
      path: scratch.file('config', JSON.stringify(config)),
      context: 'x',
    });
    await expect(
      transport.get('/api', { accept: '', signal: AbortSignal.timeout(50) }),
    ).rejects.toThrow('has not finished');
  });

  it('says that the portal is in no cluster', async () => {
    jest.replaceProperty(process, 'env', {});
    expect((await errorOf(inClusterTransport())).message).toContain(
      'not running in a cluster',
    );
    jest.restoreAllMocks();
  });
});
