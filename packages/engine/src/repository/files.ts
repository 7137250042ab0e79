import picomatch from 'picomatch';

const MEGABYTE = 1024 * 1024;

/** What a repository may hold. See docs/reference/limits.md. @public */
export const REPOSITORY_LIMITS = {
  files: 50_000,
  totalBytes: 512 * MEGABYTE,
  manifestBytes: 16 * MEGABYTE,
  recordBytes: 2 * MEGABYTE,
};

export const isMarkdown = (path: string): boolean =>
  /\.(?:md|mdx|markdown)$/i.test(path);
export const isManifest = (path: string): boolean =>
  /\.(?:ya?ml|json)$/i.test(path);

/** Where GitHub and GitLab look, in the order in which they do. */
export const CODEOWNERS_PATHS = [
  '.github/CODEOWNERS',
  'CODEOWNERS',
  'docs/CODEOWNERS',
  '.gitlab/CODEOWNERS',
];

/** A Go project's module or project file, or a file that declares an API group. */
const isProjectFile = (path: string): boolean =>
  /(?:^|\/)(?:go\.mod|PROJECT|(?:groupversion_info|register|doc)\.go)$/.test(
    path,
  ) && !/(?:^|\/)vendor\//.test(path);

/** Whether a file holds no manifest, but shows who owns the APIs. */
export const tellsOwnership = (path: string): boolean =>
  CODEOWNERS_PATHS.includes(path) || isProjectFile(path);

/** KCL that a build puts into a Composition. Generated models and tests compose nothing. */
export const isCompositionCode = (path: string): boolean =>
  /(?<!_test)\.k$/.test(path) &&
  !/(?:^|\/)(?:models?|vendor|\.up)\//.test(path);

const RENDERING_INPUTS = [
  /\.(?:tpl|gotmpl|tmpl|properties)$|[^/]\.env$/i,
  /(?:^|\/)(?:Kustomization|\.helmignore|charts\/[^/]+\.tgz)$/,
  /(?:^|\/)(?:templates|files)\/.*\.(?:txt|k|cue|py|sh|lua|rego|toml|ini|conf)$/i,
];

/** Whether a file is read only by a chart or an overlay. */
export const isRenderingInput = (path: string): boolean =>
  RENDERING_INPUTS.some(pattern => pattern.test(path));

/** Chooses which of a repository's files are loaded, and enforces the limits. @public */
export class FileSelector {
  readonly #isExcluded: (path: string) => boolean;
  #files = 0;
  #bytes = 0;

  constructor(exclude: readonly string[] = []) {
    const globs = exclude
      .map(glob => glob.replace(/^\.?\/|\/$/g, ''))
      .filter(Boolean);
    const withContents = globs.flatMap(glob => [glob, `${glob}/**`]);
    this.#isExcluded = picomatch(
      ['**/node_modules/**', '**/.git/**', ...withContents],
      { dot: true },
    );
  }

  excludes(path: string): boolean {
    return this.#isExcluded(path);
  }

  wants(path: string): boolean {
    return (
      (isMarkdown(path) ||
        isManifest(path) ||
        isRenderingInput(path) ||
        isCompositionCode(path) ||
        tellsOwnership(path)) &&
      !this.excludes(path)
    );
  }

  /**
   * Counts a wanted file. Returns the reason if the file is refused.
   *
   * @throws Error when the repository as a whole is past a limit.
   */
  admit(path: string, size: number): string | undefined {
    const limit = isMarkdown(path)
      ? REPOSITORY_LIMITS.recordBytes
      : REPOSITORY_LIMITS.manifestBytes;
    if (size > limit)
      return `The file is over the limit of ${limit / MEGABYTE} MB, so it was not read.`;
    this.#files += 1;
    this.#bytes += size;
    if (
      this.#files > REPOSITORY_LIMITS.files ||
      this.#bytes > REPOSITORY_LIMITS.totalBytes
    ) {
      throw new Error(
        `The repository is over the limit of ${REPOSITORY_LIMITS.files} YAML, JSON and Markdown files, or ${
          REPOSITORY_LIMITS.totalBytes / MEGABYTE
        } MB of them. Exclude some.`,
      );
    }
    return undefined;
  }
}
