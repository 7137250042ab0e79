import { stopClock, suiteScratch } from 'api-readiness-test-support';
import { flagsOf, runCommand } from './__testUtils__/command';
import { RELEASES } from './__testUtils__/releases';
import { valueBreaks } from './__testUtils__/valueBreaks';

const scratch = suiteScratch();

describe.each(RELEASES)('the command of $version', release => {
  const { flags, runs } = release.read('programs/command.json');
  beforeAll(() => stopClock(release.now));

  it.each(Object.keys(flags))('keeps the flags of "%s"', async command => {
    expect(valueBreaks(flags[command], await flagsOf(command))).toEqual([]);
  });

  it.each(runs)('exits $status on $line', async ({ line, status, json }) => {
    const run = await runCommand(line, release.copyInputs(scratch.folder()));
    expect(run.status).toBe(status);
    expect(
      json ? valueBreaks(json, JSON.parse(run.stdout), release.inputText) : [],
    ).toEqual([]);
  });
});
