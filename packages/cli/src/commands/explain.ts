import fs from 'node:fs';
import {
  createRedactor,
  errorMessage,
  explain,
  platformOn,
  rbacObjectsIn,
  setupOnly,
  withEstateCheck,
  type EstateToAsk,
} from 'api-readiness-engine';
import { MAX_MESSAGE_LENGTH } from 'backstage-plugin-api-readiness-common/internal';
import { decodeInput } from '../decodeInput';
import { loadExtensions } from '../extensions';
import { describeUnreadable, readInputs, type NamedReading } from '../inputs';
import { CommandError, printable, printJson, type Io } from '../io';
import type { ExtensionOptions } from '../options';
import { formatDiagnosis } from '../printing/diagnosis';

/** UTF-16 and UTF-8 both take at most four bytes for a character. */
const MAX_BYTES = 4 * MAX_MESSAGE_LENGTH;

async function readMessage(file: string, io: Io): Promise<string> {
  const name = file === '-' ? 'standard input' : file;
  const tooLong = new CommandError(
    `${name}: the message is over the limit of ${MAX_MESSAGE_LENGTH} characters. Give only the error.`,
  );
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of file === '-'
      ? io.stdin
      : fs.createReadStream(file)) {
      size += chunk.length;
      if (size > MAX_BYTES) throw tooLong;
      chunks.push(chunk);
    }
  } catch (error) {
    throw error === tooLong
      ? error
      : new CommandError(`${name}: ${errorMessage(error)}`);
  }
  const text = decodeInput(name, Buffer.concat(chunks), io);
  if (text.length > MAX_MESSAGE_LENGTH) throw tooLong;
  if (text.trim() === '') throw new CommandError(`${name}: it is empty.`);
  return text;
}

function toEstateCheckInput(estate: NamedReading): EstateToAsk {
  if ('error' in estate) throw new CommandError(describeUnreadable(estate));
  return {
    name: estate.name,
    objects: rbacObjectsIn(estate.observation),
    reviewer: estate.reviewer,
  };
}

export async function explainFiles(
  files: string[],
  options: ExtensionOptions & { note?: boolean },
  io: Io,
): Promise<void> {
  if ((options.estate?.length ?? 0) + (options.context?.length ?? 0) > 1)
    throw new CommandError(
      'Give one estate at most: the one that the error came from.',
    );
  const { causes } = loadExtensions(options);
  const redact = createRedactor(options.redact);
  if (files.length === 0 && io.stdin.isTTY)
    io.stderr.write('Paste the error, and then press Ctrl+D.\n');
  const messages = [];
  for (const file of files.length > 0 ? files : ['-'])
    messages.push(await readMessage(file, io));

  const { platform, estates } = await readInputs(options, io, {
    skipsHistory: true,
    narrow: setupOnly,
  });
  const [estate] = estates.map(toEstateCheckInput);
  const { apis } = platformOn(platform, estate?.name, new Date());
  const diagnoses = [];
  for (const message of messages) {
    const diagnosis = explain(message, { redact, causes, apis });
    diagnoses.push(
      estate ? await withEstateCheck(diagnosis, estate) : diagnosis,
    );
  }

  if (options.json) {
    printJson(io, diagnoses);
    return;
  }
  const texts = diagnoses.map(
    (diagnosis, index) =>
      `${files.length > 1 ? `== ${files[index]}\n` : ''}${options.note ? diagnosis.note : formatDiagnosis(diagnosis, io.stdout)}\n`,
  );
  io.stdout.write(printable(texts.join('\n')));
}
