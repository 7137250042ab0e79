import { runPlugin } from './runPlugin';

const run = (script: string) =>
  runPlugin(
    { apiVersion: 'v1', command: 'sh', args: ['-c', script] },
    undefined,
  );

describe('a credential plugin', () => {
  it('is done when it exits, though a program that it started keeps its stderr', async () => {
    const { token } = await run(
      `sleep 20 >/dev/null & echo '{"status":{"token":"'$!'"}}'`,
    );
    // This throws if the program has ended.
    expect(process.kill(Number(token))).toBe(true);
  });

  it('has its last words reported when it fails', async () => {
    await expect(run('echo expired >&2; exit 1')).rejects.toMatchObject({
      detail: 'expired',
    });
  });
});
