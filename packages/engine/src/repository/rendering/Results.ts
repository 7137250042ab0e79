import { mentionsOurKinds } from '../manifests';
import type { FileRendering, SourceFile } from '../types';

/** Collects each file's rendered outputs and failures. */
export class Results {
  readonly #files = new Map<string, FileRendering>();
  readonly #failures = new Map<string, Set<string>>();
  readonly #doubts = new Map<string, Set<string>>();
  readonly #releases = new Map<string, Set<string | undefined>>();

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
    const own = new Set(inputs);
    for (const file of new Set([...own, ...documents.keys()])) {
      const ours = (documents.get(file) ?? []).filter(mentionsOurKinds);
      if (own.has(file) || ours.length > 0)
        this.of(file).outputs.push({ estate, text: ours.join('\n---\n') });
    }
  }

  /** Records that an estate does not apply a file, unless one of its overlays or values files used it. */
  leaveOut(estate: string, file: string): void {
    const { outputs, failed = [], estate: owner } = this.of(file);
    if (!owner && ![...outputs, ...failed].some(run => run.estate === estate))
      outputs.push({ estate, text: '' });
  }

  /** Notes that a GitOps object installs a chart, which is named by its Chart.yaml. */
  release(estate: string | undefined, chart: string): void {
    this.#releases.set(chart, this.releasesOf(chart).add(estate));
  }

  releasesOf(chart: string): Set<string | undefined> {
    return this.#releases.get(chart) ?? new Set();
  }

  /** Like `fail`, for what a GitOps object does that cannot be followed. */
  doubt(
    file: string,
    cause: string,
    estate: string | undefined,
    inputs: Iterable<string>,
  ): void {
    this.#note(this.#doubts, file, cause, estate, inputs);
  }

  /** @param inputs - The files whose pins and schemas on `estate` are now not known. */
  fail(
    file: string,
    cause: string,
    estate: string | undefined,
    inputs: Iterable<string>,
  ): void {
    this.#note(this.#failures, file, cause, estate, inputs);
  }

  #note(
    causes: Map<string, Set<string>>,
    file: string,
    cause: string,
    estate: string | undefined,
    inputs: Iterable<string>,
  ): void {
    for (const input of inputs) {
      const failed = (this.of(input).failed ??= []);
      if (!failed.some(run => run.estate === estate)) failed.push({ estate });
    }
    causes.set(cause, (causes.get(cause) ?? new Set<string>()).add(file));
  }

  /** Failures with the same cause, or in the same file, are reported as one problem. */
  attachTo(files: SourceFile[]): SourceFile[] {
    for (const [cause, [first, ...others]] of this.#failures) {
      const more = others.length > 0 ? `, nor were ${others.length} more` : '';
      this.of(first).problem ??=
        `It was not rendered${more}: ${cause.replace(/\.$/, '')}. The files are read as they are written.`;
    }
    for (const [cause, [first, ...others]] of this.#doubts) {
      const more = others.length > 0 ? `, nor were ${others.length} more` : '';
      this.of(first).problem ??=
        `It was not followed in full${more}: ${cause}. The pins and schemas that it may set cannot be verified.`;
    }
    return files.map(file => {
      const rendering = this.#files.get(file.path);
      return rendering ? { ...file, rendering } : file;
    });
  }
}
