/**
 * The `api-readiness` command.
 *
 * @packageDocumentation
 */

import { run } from './program';

/** Runs the command with this process's arguments and streams. @public */
export async function main(): Promise<void> {
  // `api-readiness check | head` closes the pipe early, which is no error.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
  process.exitCode = await run(process.argv.slice(2), process);
}
