import { Readable } from 'node:stream';
import { run } from '../program';

export const cli = (...args: string[]) => cliWithInput('', ...args);

export async function cliWithInput(input: string, ...args: string[]) {
  const output = { stdout: '', stderr: '' };
  const stream = (name: 'stdout' | 'stderr') => ({
    write: (text: string) => (output[name] += text),
  });
  const status = await run(args, {
    stdin: Readable.from([Buffer.from(input)]),
    stdout: stream('stdout'),
    stderr: stream('stderr'),
  });
  return { status, ...output };
}
