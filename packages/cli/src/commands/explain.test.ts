import path from 'node:path';
import {
  DEMO_PLATFORM,
  GATEWAY,
  PROJECT_ROOT,
  REFUSAL,
  suiteScratch,
} from 'api-readiness-test-support';
import { cli, cliWithInput } from '../__testUtils__/cli';

const scratch = suiteScratch();
const DENIAL = `User "system:serviceaccount:edge:policy-sync" cannot update resource "securitypolicies/status" in API group "${GATEWAY}" in the namespace "checkout"`;

describe('explain', () => {
  it('reads standard input, and asks an estate', async () => {
    const { status, stdout } = await cliWithInput(
      `forbidden: ${DENIAL}`,
      'explain',
      '--estate',
      `eu=${path.join(PROJECT_ROOT, 'examples/estates/prod-eu.yaml')}`,
    );
    expect([status, stdout]).toEqual([
      0,
      expect.stringMatching(
        /still denied[^]*--subresource=status[^]*kind: RoleBinding/,
      ),
    ]);
  });

  it('warns of a stray byte, and refuses UTF-16 without a byte order mark', async () => {
    const stray = scratch.file(
      'stray.txt',
      Buffer.from(`${DENIAL}\ngr\xfc\n`, 'latin1'),
    );
    const { status, stdout, stderr } = await cli('explain', stray, '--json');
    expect([status, JSON.parse(stdout), stderr]).toMatchObject([
      0,
      [{ namespace: 'checkout' }],
      expect.stringContaining('stray.txt:2: This line is not valid UTF-8'),
    ]);
    const wide = scratch.file('wide.txt', Buffer.from(DENIAL, 'utf16le'));
    expect(await cli('explain', wide)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/wide.txt: .*without a byte order mark/),
    });
  });

  it('gives one answer for each file, however it was saved', async () => {
    const files = [
      scratch.file(
        'a.txt',
        Buffer.from(`\uFEFFforbidden: ${DENIAL}\r\n`, 'utf16le'),
      ),
      scratch.file('b.txt', REFUSAL),
    ];
    const { stdout } = await cli(
      'explain',
      ...files,
      '--repo',
      DEMO_PLATFORM,
      '--json',
    );
    expect(JSON.parse(stdout)).toMatchObject([
      { namespace: 'checkout' },
      { defect: 'key-by-reference' },
    ]);
  });

  it.each([
    ['', 'it is empty'],
    ['x'.repeat(70_000), 'the message is over the limit'],
  ])('names a file that it refuses (%#)', async (text, cause) => {
    expect(await cli('explain', scratch.file('error.log', text))).toMatchObject(
      { status: 2, stderr: expect.stringContaining(`error.log: ${cause}`) },
    );
  });
});
