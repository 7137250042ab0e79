import { isDeepStrictEqual } from 'node:util';
import { mapStrings, unique } from '../util/json/values';
import { hideFreeText } from '../util/redaction/freeText';
import {
  patternsOf,
  redactBuiltIn,
  type Redactor,
} from '../util/redaction/redact';
import { memoize } from '../util/runtime/memoize';
import { yieldToEventLoop } from '../util/runtime/timeSlices';
import { compareNames } from '../util/strings/phrases';
import { joinManifests, renderingOf } from './applied';
import { findExamples } from './examples';
import { addClues, noClues } from './ownership/clues';
import { ownerClaimsOf } from './ownership/owners';
import { placesAmong } from './ownership/places';
import { sortOut } from './ownership/sortOut';
import { surroundingsOf } from './profiles/surroundings';
import { readFile, type FileReading } from './readFile';
import type { ParsedRecord } from './records/types';
import type { RepositoryContent, SourceFile } from './types';

/** The content of a source that has only records, such as a project's issues. @public */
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

const isSameFile = (a: SourceFile, b: SourceFile) =>
  'bytes' in a &&
  'bytes' in b &&
  a.url === b.url &&
  Buffer.compare(a.bytes, b.bytes) === 0 &&
  isDeepStrictEqual(a.rendering, b.rendering);

/** As `readRepository`, for several versions of one repository. A file that is as it was is not read again. @public */
export function createRepositoryReader(
  name: string,
  redact: Redactor,
): (files: SourceFile[]) => Promise<RepositoryContent> {
  // Cached, because schemas repeat their strings, and each estate may have a copy of a schema.
  const once = memoize(redactBuiltIn);
  const known = new Map<string, { file: SourceFile; reading?: FileReading }>();
  function read(file: SourceFile) {
    const last = known.get(file.path);
    if (last && isSameFile(last.file, file)) return last.reading;
    const reading = readFile(name, file, once);
    known.set(file.path, { file, reading });
    return reading;
  }
  return files => joinFiles(files, read, redact, once);
}

/** Reads all that a repository's files say. A file that cannot be read becomes a problem. @public */
export function readRepository(
  name: string,
  files: SourceFile[],
  redact: Redactor,
): Promise<RepositoryContent> {
  return createRepositoryReader(name, redact)(files);
}

/** Joins the readings of all files. `read` must apply only the built-in rules. Configured patterns are applied here, to free text. */
export async function joinFiles(
  files: SourceFile[],
  read: (file: SourceFile) => FileReading | undefined,
  redact: Redactor,
  builtIn = redactBuiltIn,
): Promise<RepositoryContent> {
  const readings: FileReading[] = [];
  const clues = noClues();
  for (const file of files.toSorted((a, b) => compareNames(a.path, b.path))) {
    const reading = read(file);
    if (reading) {
      readings.push(reading);
      addClues(clues, reading.clues);
    }
    await yieldToEventLoop();
  }
  const manifests = readings.flatMap(found => found.manifests);
  const content = {
    ...contentOf(readings.flatMap(found => found.records)),
    registers: readings.flatMap(found => found.registers),
    registerMistakes: readings.flatMap(found => found.registerMistakes),
    problems: readings.flatMap(found => found.problems),
    brokenRegisterWords: unique(
      readings.flatMap(found => found.brokenRegisterWords),
    ),
  };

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
    path =>
      places.archive(path) ?? places.fixture(path) ?? places.example(path),
  );
  const problems = [
    ...content.problems,
    ...manifests.flatMap(found => found.problems),
    ...fragments.map(f => f.problem),
  ];
  const held = {
    ...content,
    definitions,
    compositions,
    pins: mapStrings(pins, builtIn),
    problems: mapStrings(problems, redactBuiltIn),
    registerMistakes: mapStrings(content.registerMistakes, redactBuiltIn),
    ...renderingOf(files),
    ...(clues.configurations.length > 0 && {
      configurations: mapStrings(clues.configurations, redactBuiltIn),
    }),
    unreadKinds: unique(manifests.flatMap(found => found.unreadKinds)),
  };
  const sorted = sortOut(held, clues, places);
  const ownerClaims = (await ownerClaimsOf(sorted, clues)).map(
    ({ file, source, ...owners }) => ({
      file,
      source,
      ...mapStrings(owners, redactBuiltIn),
    }),
  );
  const surroundings = surroundingsOf(
    sorted,
    readings.flatMap(found => found.neighbours),
  );
  const examples = await findExamples(files, sorted, places, redact);
  return hideFreeText(
    {
      ...sorted,
      ...(examples.length > 0 && { examples }),
      ownerClaims,
      surroundings,
    },
    memoize(patternsOf(redact)),
  );
}
