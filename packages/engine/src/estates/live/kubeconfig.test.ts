import { suiteScratch } from 'api-readiness-test-support';
import { inClusterTransport, kubeconfigTransport } from './kubeconfig';
import { readLiveEstate } from './LiveEstate';

const scratch = suiteScratch();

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

  it('does not quote a broken kubeconfig', async () => {
    const path = scratch.file(
      'config',
      'users:\n- user: { token: private-token\n]',
    );
    const { detail } = await errorOf(kubeconfigTransport({ path }));
    expect([detail.includes(path), detail.includes('private-token')]).toEqual([
      true,
      false,
    ]);
  });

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
