import { run } from '../program';

export async function cli(...args: string[]) {
  const output = { stdout: '', stderr: '' };
  const stream = (name: 'stdout' | 'stderr') => ({
    write: (text: string) => (output[name] += text),
  });
  const status = await run(args, {
    stdout: stream('stdout'),
    stderr: stream('stderr'),
  });
  return { status, ...output };
}
