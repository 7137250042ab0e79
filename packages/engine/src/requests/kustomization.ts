import path from 'node:path';
import { parseYaml } from 'backstage-plugin-api-readiness-common/internal';
import { asList, asMapping } from '../util/json/values';
import { editYaml } from '../util/yaml/editYaml';
import { renderManifest } from './manifest';

/** `bases` is the old name for a list of folders. */
const LISTS = ['resources', 'bases'];

const normalise = (entry: unknown) => path.posix.join(String(entry), '.');

function entriesOf(text: string, list: string): string[] {
  const root = asMapping(parseYaml(text).documents[0]?.value);
  return asList(root[list]).map(normalise);
}

/** All the files and folders that a kustomization includes. */
export function resourcesOf(text: string): string[] {
  return LISTS.flatMap(list => entriesOf(text, list));
}

/** Adds a file or folder to `resources`: in order if the list is sorted, and otherwise last. */
export function addResource(text: string, resource: string): string {
  if (resourcesOf(text).includes(resource)) return text;
  const written = asList(
    asMapping(parseYaml(text).documents[0]?.value).resources,
  );
  const entries = written.map(normalise);
  const isSorted =
    entries.length > 1 &&
    entries.every((entry, i) => i === 0 || entries[i - 1] <= entry);
  const index = isSorted ? entries.findIndex(entry => entry > resource) : -1;
  return editYaml(text, [
    index < 0
      ? { op: 'append', path: ['resources'], value: resource }
      : {
          op: 'set',
          path: ['resources'],
          value: written.toSpliced(index, 0, resource),
        },
  ]);
}

export function removeResource(text: string, resource: string): string {
  const edits = LISTS.flatMap(list =>
    entriesOf(text, list).flatMap((entry, index) =>
      entry === resource
        ? [{ op: 'delete' as const, path: [list, index] }]
        : [],
    ),
  );
  return editYaml(text, edits.toReversed());
}

export function newKustomization(resources: string[]): string {
  return renderManifest({
    apiVersion: 'kustomize.config.k8s.io/v1beta1',
    kind: 'Kustomization',
    resources,
  });
}

/** What a change adds to a kustomization's resources, and what it takes out. */
export function resourceChanges(
  before: string,
  after: string,
): Record<'added' | 'removed', string[]> {
  const [old, now] = [before, after].map(resourcesOf);
  return {
    added: now.filter(entry => !old.includes(entry)),
    removed: old.filter(entry => !now.includes(entry)),
  };
}
