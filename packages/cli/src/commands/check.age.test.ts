import fs from 'node:fs';
import {
  connection,
  DEMO_PLATFORM,
  grafanaEstate,
  listOf,
  suiteScratch,
} from 'api-readiness-test-support';
import { cli } from '../__testUtils__/cli';

const scratch = suiteScratch();

describe('check', () => {
  it("gives an old snapshot's age with each verdict", async () => {
    const file = scratch.file(
      'lab.json',
      listOf([...grafanaEstate(), ...connection('team/git')]),
    );
    const check = async () =>
      (await cli('check', '--repo', DEMO_PLATFORM, '--estate', `lab=${file}`))
        .stdout;
    expect(await check()).not.toContain('ago)');
    const takenAt = new Date(Date.now() - 40.5 * 24 * 60 * 60_000);
    fs.utimesSync(file, takenAt, takenAt);
    expect(await check()).toMatch(
      /^GrafanaProvisioningConnection +✓ Usable \(40 days ago\)/m,
    );
  });
});
