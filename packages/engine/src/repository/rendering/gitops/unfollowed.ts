// Which of our files are in doubt because of something that cannot be followed.
import path from 'node:path/posix';
import { parseImage } from '../../../model/images';
import { mapStrings, stringsIn, unique } from '../../../util/json/values';
import { listOf } from '../../../util/strings/phrases';
import { readManifests } from '../../manifests';
import { isForTests } from '../estateNames';
import { Chart } from '../helmJob';
import { KustomizeJob, kustomizationIn } from '../kustomizeJob';
import type { Tree } from '../Tree';
import { foldersMatching, resourcesOf } from './folders';
import type { Candidates, RemoteChart } from './types';

export interface Doubt {
  doubt: string;
  /** The files whose pins and schemas are not known. */
  inputs: string[];
}

const MAX_NAMED = 3;

/** The variables that are left in a pin or a schema. Those elsewhere, as in a Composition, decide nothing. */
export function unresolvedIn(
  documents: Map<string, string[]>,
  unresolved: Set<string>,
): Doubt[] {
  if (unresolved.size === 0) return [];
  const variablesOf = (value: unknown) =>
    stringsIn(
      mapStrings(value, (text, key) => (key === 'description' ? '' : text)),
    )
      .flatMap(text => text.match(/\$\{[^{}]*(?:\{[^{}]*\}[^{}]*)?\}/g) ?? [])
      .filter(variable => unresolved.has(variable));
  const found = [...documents].map(([file, all]) => {
    const text = all
      .filter(document => document.includes('${'))
      .join('\n---\n');
    const { pins, definitions } = readManifests(text, {
      repository: '',
      path: file,
    });
    return {
      file,
      inPins: variablesOf(pins.map(pin => pin.image)),
      inSchemas: variablesOf(definitions),
    };
  });
  const names = unique(
    found
      .flatMap(f => [...f.inPins, ...f.inSchemas])
      .map(v => /\w+/.exec(v)?.[0] ?? v),
  );
  if (names.length === 0) return [];
  const more =
    names.length > MAX_NAMED ? [`${names.length - MAX_NAMED} more`] : [];
  return [
    {
      doubt: `Git does not show the value of ${listOf([...names.slice(0, MAX_NAMED), ...more])}`,
      // A pin with a variable is unverifiable by itself, and the others in its file are known.
      inputs: found.flatMap(f => (f.inSchemas.length > 0 ? f.file : [])),
    },
  ];
}

/** Finds the files of ours that a remote chart, or a folder that is not known, may change. */
export class Unfollowed {
  readonly #changed = new Map<string, Map<string, string[]>>();
  #index?: {
    charts: Map<unknown, string[]>;
    images: Map<string, { file: string }[]>;
  };

  constructor(private readonly tree: Tree) {}

  /** The chart may be published from a folder here, or its values may name a package that is pinned here. */
  ofChart({ name, values }: RemoteChart): Doubt {
    const { charts, images } = (this.#index ??= this.#build());
    const published = (charts.get(name) ?? [])
      .map(file => new Chart(this.tree, path.dirname(file)))
      .filter(chart => !chart.missing.includes(name))
      .flatMap(chart => chart.templates);
    const named = values
      .flatMap(
        text => text.replace(/(?<!\S)#.*/g, '').match(/[\w./:@-]+/g) ?? [],
      )
      .filter(word => word.includes('/'))
      .flatMap(word => images.get(parseImage(word).path) ?? [])
      .map(({ file }) => file);
    return {
      doubt: `the chart ${name} is remote, and nothing is fetched`,
      inputs: unique([...published, ...named]),
    };
  }

  /** Our files that each candidate folder may change. A plain file says the same, whichever folder includes it. */
  changedIn({ glob, changesObjects }: Candidates): Map<string, string[]> {
    const { tree } = this;
    function changedBy(folder: string): string[] {
      if (tree.has(path.join(folder, 'Chart.yaml')))
        return changesObjects ? new Chart(tree, folder).templates : [];
      // A glob with no fixed part says too little to doubt every overlay.
      if (glob === '*' || !(changesObjects || kustomizationIn(tree, folder)))
        return [];
      const job = new KustomizeJob(tree, {
        resources: resourcesOf(tree, folder),
      });
      return changesObjects || job.changesObjects
        ? [...job.resources].filter(file => tree.isOurs(file))
        : [];
    }
    const key = `${changesObjects} ${glob}`;
    const changed =
      this.#changed.get(key) ??
      new Map(
        foldersMatching(tree, glob, { bash: true }).map(folder => [
          folder,
          changedBy(folder),
        ]),
      );
    this.#changed.set(key, changed);
    return changed;
  }

  #build() {
    const { tree } = this;
    const files = tree
      .under('.')
      .filter(file => /\.ya?ml$/i.test(file) && !isForTests(file));
    const pinned = files
      .filter(file => tree.isOurs(file))
      .flatMap(file =>
        [
          ...tree.text(file).matchAll(/\bpackage["']?: *["']?([\w./:@-]+)/g),
        ].map(([, image]) => ({
          file,
          image: parseImage(image.replace(/:$/, '')).path,
        })),
      );
    return {
      charts: Map.groupBy(
        files.filter(file => path.basename(file) === 'Chart.yaml'),
        file => tree.mappings(file)[0]?.name,
      ),
      images: Map.groupBy(pinned, ({ image }) => image),
    };
  }
}
