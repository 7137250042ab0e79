import path from 'node:path/posix';
import { Chart } from '../helmJob';
import { KustomizeJob, originOf } from '../kustomizeJob';
import {
  leadsOn,
  mentionsArgo,
  mentionsConfigMap,
  mentionsGitOps,
} from '../mentions';
import type { Results } from '../Results';
import type { Runner } from '../Runner';
import type { Tree } from '../Tree';
import { substitute } from './envsubst';
import type { ChartRelease, EstateKey, Manifests } from './types';
import { unresolvedIn } from './unfollowed';

/** What one target gives an estate. Paths are those of the repository. */
export interface Built {
  /** By the file that they come from. Only those of interest are there. */
  documents: Map<string, string[]>;
  files: string[];
  /** The folders whose kustomization it includes. */
  kustomizations: string[];
  /** True if its GitOps objects could not be rendered. */
  isUnsure?: boolean;
}

export interface Purpose {
  /** Where a failure is reported. */
  file: string;
  estate: EstateKey;
  /** False if only the GitOps objects are wanted. */
  isRecorded: boolean;
  /** False for an estate that is not configured. A program then runs only for Applications, which may be for any estate. */
  isJudged: boolean;
}

/** Runs Kustomize or Helm where the output matters, and records what becomes of our files. */
export class Builder {
  readonly #charts = new WeakMap<Tree, Map<string, Chart>>();

  /** @param configMaps - The names of those that a GitOps object may read. */
  constructor(
    private readonly runner: Runner,
    private readonly results: Results,
    private readonly configMaps: Set<string>,
  ) {}

  async manifests(
    { tree, entry, variables }: Omit<Manifests, 'folder'>,
    { file, estate, isRecorded, isJudged }: Purpose,
  ): Promise<Built> {
    const { results } = this;
    const job = new KustomizeJob(tree, entry);
    const inRepository = (files: Iterable<string>) =>
      [...files].map(name => tree.originOf(name));
    const ours = (files: Set<string>) =>
      [...files].filter(name => isRecorded && tree.isOurs(name));
    const [sources, patches] = [job.resources, job.patches].map(files =>
      inRepository(ours(files)),
    );
    const texts = [...job.resources].map(name => ({
      name,
      text: tree.text(name),
    }));
    const isWanted = (text: string) =>
      mentionsConfigMap(text) &&
      [...text.matchAll(/name["']?:\s*["']?([\w.-]+)/g)].some(([, name]) =>
        this.configMaps.has(name),
      );
    const leads = texts.some(({ text }) =>
      (isJudged ? leadsOn : mentionsArgo)(text),
    );
    const generates =
      isJudged && job.configMaps.some(name => this.configMaps.has(name));
    // Patches of a remote base matter only where an estate is known to apply them.
    const holdsOurs = sources.length > 0 || (!!estate && patches.length > 0);
    const matters =
      holdsOurs ||
      leads ||
      (isJudged && texts.some(({ text }) => isWanted(text)));
    const mustRun = generates || (matters && job.changesObjects);

    const refusal =
      job.refusal ??
      (sources.length === 0 && holdsOurs ? job.skipped : undefined);
    const refused = refusal ? { cause: refusal } : undefined;
    const outcome =
      refused ?? (mustRun ? await this.runner.run(job) : undefined);
    const rendered =
      outcome && 'documents' in outcome ? outcome.documents : undefined;
    const cause =
      outcome &&
      'cause' in outcome &&
      (refused || job.changesObjects) &&
      outcome.cause;
    const written = rendered
      ? Map.groupBy(rendered, document => {
          const origin = originOf(document);
          return origin && tree.has(origin) ? tree.originOf(origin) : file;
        })
      : new Map(
          texts
            .filter(
              ({ name, text }) =>
                (isRecorded && tree.isOurs(name)) ||
                mentionsGitOps(text) ||
                isWanted(text),
            )
            .map(({ name, text }) => [tree.originOf(name), [text]]),
        );
    const unresolved = new Set<string>();
    const documents = new Map(
      [...written].map(([name, all]) => [
        name,
        all.map(text => substitute(text, variables, unresolved)),
      ]),
    );

    if (holdsOurs && cause) results.fail(file, cause, estate, sources);
    else if (holdsOurs) {
      if (rendered && job.changesObjects) {
        results.add(estate, sources, documents);
        // A patch is not a manifest by itself, on any estate.
        for (const patch of patches) results.of(patch).isPatch = true;
      } else
        for (const source of sources) {
          const text = documents.get(source)?.join('\n---\n');
          const isSame = text === written.get(source)?.join('\n---\n');
          if (estate || !isSame)
            results
              .of(source)
              .outputs.push({ estate, text: isSame ? undefined : text });
        }
      for (const { doubt, inputs } of unresolvedIn(documents, unresolved))
        results.doubt(file, doubt, estate, inputs);
    }
    return {
      documents,
      files: inRepository(job.resources),
      kustomizations: [...job.folders].map(folder => tree.originOf(folder)),
      isUnsure: !!cause && (job.isCut || (leads && job.changesObjects)),
    };
  }

  chartIn(tree: Tree, folder: string): Chart {
    const charts = this.#charts.get(tree) ?? new Map<string, Chart>();
    const chart = charts.get(folder) ?? new Chart(tree, folder);
    this.#charts.set(tree, charts.set(folder, chart));
    return chart;
  }

  async release(
    { tree, folder, ...release }: ChartRelease,
    { file, estate, isRecorded, isJudged }: Purpose,
  ): Promise<Built> {
    const { results } = this;
    const chart = this.chartIn(tree, folder);
    const own = chart.folders.flatMap(inner => tree.under(inner));
    const built = {
      documents: new Map<string, string[]>(),
      files: own.map(name => tree.originOf(name)),
      kustomizations: [],
    };
    const leads = own.some(
      name =>
        /(?:^|\/)templates\//.test(name) &&
        (isJudged ? leadsOn : mentionsArgo)(tree.text(name)),
    );
    const holdsOurs = isRecorded && chart.isOurs;
    if (!holdsOurs && !leads) return built;

    const templates = chart.templates.map(name => tree.originOf(name));
    const outcome = await chart.render(this.runner, release);
    if (holdsOurs)
      results.release(estate, tree.originOf(path.join(folder, 'Chart.yaml')));
    if ('cause' in outcome) {
      if (holdsOurs) results.fail(file, outcome.cause, estate, templates);
      return { ...built, isUnsure: leads };
    }
    const documents = new Map(
      [...outcome.documents].map(([name, all]) => [tree.originOf(name), all]),
    );
    if (holdsOurs) results.add(estate, templates, documents);
    return { ...built, documents };
  }
}
