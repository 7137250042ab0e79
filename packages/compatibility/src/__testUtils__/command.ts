import { main } from 'api-readiness';

/** Runs the command through its entry point. `INPUTS` in an argument stands for that folder. */
export async function runCommand(line: string, inputs = '') {
  const { argv } = process;
  let stdout = '';
  const spies = [
    jest.spyOn(process.stdout, 'on').mockReturnThis(),
    jest.spyOn(process.stderr, 'write').mockReturnValue(true),
    jest.spyOn(process.stdout, 'write').mockImplementation(text => {
      stdout += text;
      return true;
    }),
  ];
  const args = line.split(' ').map(arg => arg.replace('INPUTS', inputs));
  process.argv = ['node', 'api-readiness', ...args];
  try {
    await main();
    return {
      status: process.exitCode,
      stdout: inputs ? stdout.replaceAll(inputs, 'INPUTS') : stdout,
    };
  } finally {
    spies.forEach(spy => spy.mockRestore());
    process.argv = argv;
    process.exitCode = undefined;
  }
}

/** The flags that a command's help lists. One that needs a value ends in `=`. */
export async function flagsOf(command: string) {
  const { stdout } = await runCommand(`${command} --help`.trim());
  return [...stdout.matchAll(/^ {2}(?:(-\w), )?(--[\w-]+)( <)?/gm)].flatMap(
    ([, short, long, value]) =>
      [short ?? [], long].flat().map(flag => (value ? `${flag}=` : flag)),
  );
}
