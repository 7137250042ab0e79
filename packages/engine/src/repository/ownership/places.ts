// Classifies a file by its folders: archived, a fixture, an example, vendored or a chart's dependency.
import path from 'node:path';

const FIXTURES =
  /^(?:tests|test[-_]?(?:data|cases|suites?|fixtures?)|fixtures?|mocks|chainsaw|kuttl|(?:e2e|unit|integration|acceptance|smoke|render|chainsaw|kuttl)[-_]tests?)$/;
/** These may name an environment instead of a folder of tests. */
const TEST = /^(?:test|testing|e2e)$/;
const HOLDS_ENVIRONMENTS =
  /^(?:clusters?|overlays?|envs?|environments?|estates?|stages?|landscapes?|accounts)$/;
const ENVIRONMENT =
  /(?:^|[-_])(?:prod|production|prd|preprod|staging|stage|stg|uat|qa)(?:$|[-_\d])/;
const EXAMPLES = /^(?:examples?|samples?|tutorials?|docs?|website|hack)$/;
const ARCHIVE = /^archived?$/;
/** A generator's output, committed so that tests can compare with it. */
const GOLDEN = /^golden(?:[-_]files)?$/;
const VENDORED = /^(?:vendor|vendored|(?:third|3rd)[-_]?party|upstream)$/;
/** Where Kustomize and `helm pull` unpack a chart. */
const PULLED_CHART = /(?:^|\/)charts\/[^/]+-v?\d+\.\d+\.\d[^/]*\/$/;

/** The folders around a file, outermost first. Each ends in a slash. */
export function foldersAround(file: string): string[] {
  return [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index + 1));
}

const nameOf = (folder: string) =>
  /[a-z\d](?:.*[a-z\d])?/.exec(
    path.posix.basename(folder).toLowerCase(),
  )?.[0] ?? '';

/** Each method returns the folder that puts a file in that class, if any does. */
export interface Places {
  archive(file: string): string | undefined;
  golden(file: string): string | undefined;
  fixture(file: string): string | undefined;
  /** Like `fixture`, but not for a project that holds only fixtures, which are then what the user wants read. */
  fixtureInRealProject(file: string): string | undefined;
  example(file: string): string | undefined;
  vendored(file: string): string | undefined;
  dependency(file: string): string | undefined;
}

/** @param dependencies - The folders of the charts that other charts fetch. */
export function placesAmong(files: string[], dependencies: string[]): Places {
  const parentOf = (folder: string) => path.posix.dirname(folder);
  // At the root, `dev` is more often tooling than an environment.
  const withEnvironments = new Set(
    [...new Set(files.flatMap(foldersAround))]
      .filter(
        folder =>
          ENVIRONMENT.test(nameOf(folder)) ||
          (/^dev(?:elopment)?$/.test(nameOf(folder)) &&
            parentOf(folder) !== '.'),
      )
      .map(parentOf),
  );
  const isEnvironment = (folder: string) =>
    withEnvironments.has(parentOf(folder)) ||
    foldersAround(folder).some(outer => HOLDS_ENVIRONMENTS.test(nameOf(outer)));
  const fetched = new Set(dependencies);
  const first = (test: (folder: string) => boolean) => (file: string) =>
    foldersAround(file).find(test);
  const fixture = first(
    folder =>
      FIXTURES.test(nameOf(folder)) ||
      (TEST.test(nameOf(folder)) && !isEnvironment(folder)),
  );
  // A project is the repository, or one of its top-level folders.
  const withRealFiles = new Set(
    files
      .filter(file => !fixture(file))
      .flatMap(file => ['.', file.split('/')[0]]),
  );
  return {
    archive: first(folder => ARCHIVE.test(nameOf(folder))),
    golden: first(folder => GOLDEN.test(nameOf(folder))),
    fixture,
    fixtureInRealProject(file) {
      const folder = fixture(file);
      const project = parentOf(folder ?? '');
      return project.includes('/') || withRealFiles.has(project)
        ? folder
        : undefined;
    },
    example: first(folder => EXAMPLES.test(nameOf(folder))),
    vendored: first(folder => VENDORED.test(nameOf(folder))),
    dependency: first(
      folder => fetched.has(folder) || PULLED_CHART.test(folder),
    ),
  };
}
