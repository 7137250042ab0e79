import path from 'node:path/posix';
import { yieldToEventLoop } from '../../util/runtime/timeSlices';
import {
  estateNamed,
  isForTests,
  nameInValuesFile,
  type Estates,
} from './estateNames';
import { Chart } from './helmJob';
import type { Results } from './Results';
import type { Runner } from './Runner';
import { foldersAbove, isInside, type Tree } from './Tree';

/** How many other values files are tried for a chart that does not render with its defaults. */
const MAX_BORROWED = 5;

/** Renders each chart with its defaults, and with each estate's values. */
export class Charts {
  readonly #folders: Set<string>;

  constructor(
    private readonly tree: Tree,
    private readonly estates: Estates,
    private readonly runner: Runner,
    private readonly results: Results,
  ) {
    this.#folders = new Set(
      tree
        .under('.')
        .filter(file => path.basename(file) === 'Chart.yaml')
        .map(file => path.dirname(file)),
    );
  }

  async render(): Promise<void> {
    const included = new Set<string>();
    const charts: Chart[] = [];
    for (const folder of this.#folders) {
      const chart = new Chart(this.tree, folder);
      chart.folders.slice(1).forEach(inner => included.add(inner));
      if (chart.isOurs) charts.push(chart);
      await yieldToEventLoop();
    }
    for (const chart of charts)
      if (!included.has(chart.folder)) await this.#renderChart(chart);
  }

  /** A values file belongs to the chart that contains it. Otherwise, to the chart that its path names, or to the only chart. */
  #isFor(chart: Chart, file: string): boolean {
    const holder = foldersAbove(file).find(above => this.#folders.has(above));
    if (holder)
      return (
        holder === chart.folder &&
        !['templates', 'crds', 'files'].some(folder =>
          isInside(file, path.join(holder, folder)),
        )
      );
    const names = file.replace(/\.\w+$/, '').split('/');
    return (
      names.includes(path.basename(chart.folder)) ||
      [...this.#folders].every(folder => chart.folders.includes(folder))
    );
  }

  /** Values files by estate. For an estate that is not configured, the key is the file's path. */
  #valuesOf(chart: Chart): Map<string, string[]> {
    const { tree, estates } = this;
    const defaults = path.join(chart.folder, 'values.yaml');
    const nameIn = (file: string) =>
      file !== defaults && nameInValuesFile(file, path.basename(chart.folder));
    const isValues = (file: string) =>
      this.#isFor(chart, file) && !tree.mappings(file)[0]?.apiVersion;
    const isUnplaced = (file: string) =>
      !foldersAbove(file).some(above => this.#folders.has(above)) &&
      ![...this.#folders].some(f => file.includes(path.basename(f)));

    const set = estates.overlays.flatMap(({ estate, path: place }) => {
      const files = tree.has(place)
        ? [place].filter(file => isValues(file) || isUnplaced(file))
        : tree.under(place).filter(file => nameIn(file) && isValues(file));
      return files.map(file => ({ estate, file }));
    });
    const found = tree.under('.').flatMap(file => {
      const name = nameIn(file);
      if (!name || !isValues(file)) return [];
      const estate = estateNamed(name, estates);
      return isForTests(`${path.dirname(path.dirname(file))}/`)
        ? []
        : { estate: estate ?? file, file };
    });
    return new Map(
      [...Map.groupBy([...set, ...found], ({ estate }) => estate)].map(
        ([estate, entries]) => [estate, entries.map(({ file }) => file)],
      ),
    );
  }

  #run(chart: Chart, files: string[]) {
    const values = files.map(file => this.tree.text(file));
    return chart.render(this.runner, { values });
  }

  async #renderChart(chart: Chart): Promise<void> {
    const { results, estates } = this;
    for (const file of chart.templates) results.of(file).isTemplate = true;
    // What a GitOps object gives the chart replaces what is guessed from file names.
    const released = results.releasesOf(chart.file);
    const values = [...this.#valuesOf(chart)].filter(
      ([estate]) => !released.has(estate),
    );
    const isJudged = ([estate]: [string, string[]]) =>
      estates.names.includes(estate);

    const byDefault = released.has(undefined)
      ? undefined
      : await this.#run(chart, []);
    const borrowed =
      byDefault && 'cause' in byDefault
        ? values.filter(entry => !isJudged(entry)).slice(0, MAX_BORROWED)
        : [];
    const renders: Map<string, string[]>[] = [];
    for (const entry of [...values.filter(isJudged), ...borrowed]) {
      const [estate, files] = entry;
      const rendered = await this.#run(chart, files);
      if ('documents' in rendered) {
        renders.push(rendered.documents);
        results.add(estate, chart.templates, rendered.documents);
      } else if (isJudged(entry))
        results.fail(files[0], rendered.cause, estate, chart.templates);
    }

    if (!byDefault) return;
    if ('documents' in byDefault)
      results.add(undefined, chart.templates, byDefault.documents);
    else if (renders.length + released.size === 0)
      results.fail(chart.file, byDefault.cause, undefined, chart.templates);
    else if (renders.length > 1) {
      // The chart requires a value. Output that is the same for every values file applies to any estate.
      const agreed = [...renders[0]].filter(([file, documents]) =>
        renders.every(other => `${other.get(file)}` === `${documents}`),
      );
      results.add(undefined, [], new Map(agreed));
    }
  }
}
