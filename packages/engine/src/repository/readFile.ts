import { redactSchemas } from '../model/definitions';
import { LimitError } from '../util/json/limits';
import { errorMessage, mapStrings, unique } from '../util/json/values';
import type { Redactor } from '../util/redaction/redact';
import { decodeFile } from '../util/strings/decodeText';
import { readApplied } from './applied';
import {
  isCompositionCode,
  isMarkdown,
  isRenderingInput,
  tellsOwnership,
} from './files';
import type { Manifests } from './manifests';
import { gatherClues, noClues, type Clues } from './ownership/clues';
import { readNeighbour, type Neighbour } from './profiles/surroundings';
import { readRecords } from './records/readRecord';
import { hasRegisterName, isRegister, parseRegister } from './register/parse';
import type { RepositoryContent, SourceFile } from './types';

/** The contents of one file. They depend on other files only through its `rendering`. */
export interface FileReading extends Pick<
  RepositoryContent,
  | 'records'
  | 'registers'
  | 'registerMistakes'
  | 'problems'
  | 'brokenRegisterWords'
> {
  manifests: Manifests[];
  clues: Clues;
  neighbours: Neighbour[];
}

/** The words of a YAML file without its comments, which include its kinds and ids. */
function wordsIn(yaml: string): string[] {
  const text = yaml.replace(/(?<!\S)#.*/g, '').toLowerCase();
  return text.match(/[a-z](?:[a-z\d.-]{0,300}[a-z\d])?/g) ?? [];
}

function isEmpty(value: unknown): boolean {
  if (value instanceof Map || value instanceof Set) return value.size === 0;
  return value && typeof value === 'object'
    ? Object.values(value).every(isEmpty)
    : value === undefined;
}

/** Returns undefined for a file with nothing relevant, as most are. An unreadable file gives a problem. */
export function readFile(
  repository: string,
  file: SourceFile,
  redact: Redactor,
): FileReading | undefined {
  const { path, url, rendering } = file;
  const location = { repository, path, url };
  const found: FileReading = {
    records: [],
    registers: [],
    registerMistakes: [],
    problems: [],
    brokenRegisterWords: [],
    manifests: [],
    clues: noClues(),
    neighbours: [],
  };

  function addManifests(text: string): void {
    found.manifests = readApplied(text, location, rendering).map(one => ({
      ...one,
      definitions: redactSchemas(one.definitions, redact),
    }));
  }

  function readBytes(bytes: Uint8Array): void {
    const { text, problem } = decodeFile(bytes);
    if (problem) found.problems.push({ ...location, ...problem });
    if (isMarkdown(path)) {
      const redacted = redact(text);
      const { records, problems } = readRecords(redacted, location);
      found.records = records;
      found.problems.push(...problems);
      found.neighbours = readNeighbour(path, redacted);
    } else if (isRegister(path, text)) {
      const { register, mistakes } = parseRegister(text, location);
      if (register)
        found.registers.push({
          ...register,
          entries: mapStrings(register.entries, redact),
        });
      found.registerMistakes.push(...mistakes);
      if (mistakes.length > 0)
        found.brokenRegisterWords = unique(wordsIn(redact(text)));
    } else {
      gatherClues(found.clues, text, location);
      if (!tellsOwnership(path)) addManifests(text);
    }
  }

  // An unreadable file with a register's name is a register mistake, so that its blocks are not lifted silently.
  const refuse = (message: string) =>
    (hasRegisterName(path) ? found.registerMistakes : found.problems).push({
      ...location,
      message,
    });
  try {
    if (rendering?.problem) refuse(rendering.problem);
    if (isRenderingInput(path)) {
      if (rendering) addManifests('');
    } else if (isCompositionCode(path)) {
      if ('bytes' in file)
        found.neighbours = readNeighbour(
          path,
          redact(decodeFile(file.bytes).text),
        );
    } else if ('refusal' in file) refuse(file.refusal);
    else readBytes(file.bytes);
  } catch (error) {
    refuse(
      error instanceof LimitError
        ? `${error.message}.`
        : `The file could not be read: ${errorMessage(error)}`,
    );
  }
  return isEmpty(found) ? undefined : found;
}
