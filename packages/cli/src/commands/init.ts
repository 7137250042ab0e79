import fs from 'node:fs/promises';
import path from 'node:path';
import {
  buildPlatform,
  draftRegister,
  errorMessage,
} from 'api-readiness-engine';
import { CommandError, EXIT, printJson, type Io } from '../io';
import type { RepositoryOptions } from '../options';
import { readRepositories } from '../repositories';

export interface InitOptions extends RepositoryOptions {
  output?: string;
}

export async function init(options: InitOptions, io: Io): Promise<void> {
  const repositories = await readRepositories(options, { skipsHistory: true });
  // Ignore any existing register, so that the draft can be compared with it.
  const withoutRegisters = repositories.map(({ content, ...reading }) => ({
    ...reading,
    content: content && { ...content, registers: [], registerMistakes: [] },
  }));
  const { yaml, register } = draftRegister(buildPlatform(withoutRegisters));

  if (!options.output) {
    if (options.json) printJson(io, register);
    else io.stdout.write(yaml);
    io.stderr.write(
      `To keep this draft, add: --output ${path.join(options.repo?.[0] ?? '.', 'api-readiness.yaml')}\n`,
    );
    return;
  }
  try {
    await fs.writeFile(
      options.output,
      options.json ? JSON.stringify(register, null, 2) : yaml,
      { flag: 'wx' },
    );
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST')
      throw new CommandError(errorMessage(error));
    throw new CommandError(
      `${options.output} already exists, and was not overwritten.`,
      EXIT.refused,
    );
  }
  io.stderr.write(`Wrote ${options.output}. Edit it before you commit it.\n`);
}
