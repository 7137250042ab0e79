export interface Stream {
  write(text: string): unknown;
  isTTY?: boolean;
  columns?: number;
}

export interface Io {
  stdin: AsyncIterable<Uint8Array> & { isTTY?: boolean };
  stdout: Stream;
  stderr: Stream;
}

export const EXIT = { done: 0, refused: 1, badInput: 2 };

/** Ends the command with a message, and without a stack trace. */
export class CommandError extends Error {
  constructor(
    message: string,
    readonly exitCode = EXIT.badInput,
  ) {
    super(message);
  }
}

export function printJson({ stdout }: Io, value: unknown): void {
  stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

/** Text from a record or a vendor must not send control codes to the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '');
}

export function warn({ stderr }: Io, message: string): void {
  stderr.write(printable(`warning: ${message}\n`));
}
