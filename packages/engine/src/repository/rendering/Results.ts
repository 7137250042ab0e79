import type { FileRendering, SourceFile } from '../types';

/** Collects each file's rendered outputs and failures. */
export class Results {
  readonly #files = new Map<string, FileRendering>();
  readonly #failures = new Map<string, Set<string>>();

  of(file: string): FileRendering {
    const rendering = this.#files.get(file) ?? { outputs: [] };
    this.#files.set(file, rendering);
    return rendering;
  }

  /** Records one run. An input that is not in `documents` produced no output. */
  add(
    estate: string | undefined,
    inputs: Iterable<string>,
    documents: Map<string, string[]>,
  ): void {
    for (const file of new Set([...inputs, ...documents.keys()]))
      this.of(file).outputs.push({
        estate,
        text: (documents.get(file) ?? []).join('\n---\n'),
      });
  }

  /** @param inputs - The files whose pins and schemas on `estate` are now not known. */
  fail(
    file: string,
    cause: string,
    estate: string | undefined,
    inputs: Iterable<string>,
  ): void {
    for (const input of inputs) (this.of(input).failed ??= []).push({ estate });
    this.#failures.set(
      cause,
      (this.#failures.get(cause) ?? new Set<string>()).add(file),
    );
  }

  /** Failures with the same cause, or in the same file, are reported as one problem. */
  attachTo(files: SourceFile[]): SourceFile[] {
    for (const [cause, [first, ...others]] of this.#failures) {
      const more = others.length > 0 ? `, nor were ${others.length} more` : '';
      this.of(first).problem ??=
        `It was not rendered${more}: ${cause.replace(/\.$/, '')}. The files are read as they are written.`;
    }
    return files.map(file => {
      const rendering = this.#files.get(file.path);
      return rendering ? { ...file, rendering } : file;
    });
  }
}
