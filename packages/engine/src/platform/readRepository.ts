import type { Location } from 'backstage-plugin-api-readiness-common';
import { LimitError } from '../json/limits';
import { errorMessage, mapStrings, unique } from '../json/values';
import { redactSchemas } from '../model/definitions';
import type { Redactor } from '../redaction/redact';
import { yieldToEventLoop } from '../runtime/timeSlices';
import { decodeFile } from '../strings/decodeText';
import { compareNames } from '../strings/phrases';
import { joinManifests, readApplied, unrenderedIn } from './applied';
import { isMarkdown, isRenderingInput, tellsOwnership } from './files';
import type { Manifests } from './manifests';
import { gatherClues, noClues } from './ownership/clues';
import { withOwnerClaims } from './ownership/owners';
import { placesAmong } from './ownership/places';
import { sortOut } from './ownership/sortOut';
import { readRecord } from './records/readRecord';
import type { ParsedRecord } from './records/types';
import { hasRegisterName, isRegister, parseRegister } from './register/parse';
import type { FileRendering, RepositoryContent, SourceFile } from './types';

/** Kinds and ids among them. Comments are left out. */
function wordsIn(yaml: string): string[] {
  const text = yaml.replace(/(?<!\S)#.*/g, '').toLowerCase();
  return text.match(/[a-z](?:[a-z\d.-]{0,300}[a-z\d])?/g) ?? [];
}

/** What a source says that has only records, such as a project's issues. @public */
export function contentOf(records: ParsedRecord[]): RepositoryContent {
  return {
    definitions: [],
    compositions: [],
    pins: [],
    records,
    registers: [],
    registerMistakes: [],
    problems: [],
    unreadKinds: [],
    brokenRegisterWords: [],
  };
}

/** Reads all that a repository's files say. A file that cannot be read becomes a problem. @public */
export async function readRepository(
  name: string,
  files: SourceFile[],
  redact: Redactor,
): Promise<RepositoryContent> {
  const content = contentOf([]);
  const manifests: Manifests[] = [];
  const clues = noClues();

  function readFile(
    bytes: Uint8Array,
    location: Location,
    rendering?: FileRendering,
  ): void {
    const { text, problem } = decodeFile(bytes);
    if (problem) content.problems.push({ ...location, ...problem });
    if (isMarkdown(location.path)) {
      const { record, problems } = readRecord(text, location, redact);
      if (record) content.records.push(record);
      content.problems.push(...problems);
    } else if (isRegister(location.path, text)) {
      const { register, mistakes } = parseRegister(text, location);
      if (register)
        content.registers.push({
          ...register,
          entries: mapStrings(register.entries, redact),
        });
      content.registerMistakes.push(...mistakes);
      if (mistakes.length > 0)
        content.brokenRegisterWords = unique(
          content.brokenRegisterWords.concat(wordsIn(redact(text))),
        );
    } else {
      gatherClues(clues, text, location);
      if (!tellsOwnership(location.path))
        manifests.push(...readApplied(text, location, rendering));
    }
  }

  for (const file of files.toSorted((a, b) => compareNames(a.path, b.path))) {
    const location = { repository: name, path: file.path, url: file.url };
    // An unread file of that name may be a register, whose blocks must not be lifted silently.
    const refuse = (message: string) =>
      (hasRegisterName(file.path)
        ? content.registerMistakes
        : content.problems
      ).push({ ...location, message });
    try {
      const { rendering } = file;
      if (rendering?.problem) refuse(rendering.problem);
      if (isRenderingInput(file.path)) {
        if (rendering) manifests.push(...readApplied('', location, rendering));
      } else if ('refusal' in file) refuse(file.refusal);
      else readFile(file.bytes, location, rendering);
    } catch (error) {
      refuse(
        error instanceof LimitError
          ? `${error.message}.`
          : `The file could not be read: ${errorMessage(error)}`,
      );
    }
    await yieldToEventLoop();
  }

  const whole = new Set(manifests.flatMap(found => found.wholeNames));
  const fragments = manifests
    .flatMap(found => found.fragments)
    .filter(fragment => !whole.has(fragment.name));
  const places = placesAmong(
    files.map(file => file.path),
    clues.dependencies,
  );
  const { definitions, compositions, pins } = joinManifests(
    manifests,
    path => places.fixture(path) ?? places.example(path),
  );
  const problems = [
    ...content.problems,
    ...manifests.flatMap(found => found.problems),
    ...fragments.map(f => f.problem),
  ];
  const held = {
    ...content,
    definitions: redactSchemas(definitions, redact),
    compositions,
    pins: mapStrings(pins, redact),
    problems: mapStrings(problems, redact),
    registerMistakes: mapStrings(content.registerMistakes, redact),
    ...unrenderedIn(files),
    unreadKinds: unique(manifests.flatMap(found => found.unreadKinds)),
  };
  return withOwnerClaims(sortOut(held, clues, places), clues, redact);
}
