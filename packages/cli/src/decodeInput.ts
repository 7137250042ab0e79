import { decodeFile, errorMessage } from 'api-readiness-engine';
import { CommandError, warn, type Io } from './io';

/** The text of a file given to the command. Invalid bytes are a warning. */
export function decodeInput(name: string, bytes: Uint8Array, io: Io): string {
  try {
    const { text, problem } = decodeFile(bytes);
    if (problem) warn(io, `${name}:${problem.line}: ${problem.message}`);
    return text;
  } catch (error) {
    throw new CommandError(`${name}: ${errorMessage(error)}`);
  }
}
