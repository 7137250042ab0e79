// Evidence in a repository's files of who wrote and who owns its APIs.
import path from 'node:path';
import {
  parseYaml,
  type Location,
} from 'backstage-plugin-api-readiness-common/internal';
import { FRAMEWORKS } from '../../ecosystems';
import { asMapping, asMappings, asString, at } from '../../util/json/values';
import { CODEOWNERS_PATHS } from '../files';
import type { ConfigurationSource } from '../types';
import { parseCodeowners, type CodeownersRule } from './codeowners';

export interface CatalogOwner {
  location: Location;
  line: number;
  owner: string;
  namespace?: string;
}

export interface Clues {
  /** By the file's path. A file that could not be applied has no rules. */
  codeowners: Map<string, { location: Location; rules: CodeownersRule[] }>;
  /** By folder, which ends in a slash unless it is the top. */
  catalogOwners: Map<string, CatalogOwner>;
  /** API groups that have Go types here, with the file that says so. */
  sourceGroups: { group: string; file: string }[];
  /** The path of the Go module at the top. */
  module?: string;
  /** The folders of charts that another chart fetches. */
  dependencies: string[];
  /** Files that install a whole controller. */
  bundles: Set<string>;
  /** The folders that hold a Kratix Promise. */
  promises: Set<string>;
  /** Files that were generated from Go types. */
  generated: Set<string>;
  /** The folders that are built into a Crossplane Configuration. */
  configurations: ConfigurationSource[];
}

export const noClues = (): Clues => ({
  codeowners: new Map(),
  catalogOwners: new Map(),
  sourceGroups: [],
  dependencies: [],
  bundles: new Set(),
  promises: new Set(),
  generated: new Set(),
  configurations: [],
});

/** Merges the clues of a later file. */
export function addClues(clues: Clues, more: Clues): void {
  more.codeowners.forEach((value, key) => clues.codeowners.set(key, value));
  more.catalogOwners.forEach((value, key) =>
    clues.catalogOwners.set(key, value),
  );
  more.sourceGroups.forEach(group => clues.sourceGroups.push(group));
  more.dependencies.forEach(folder => clues.dependencies.push(folder));
  more.bundles.forEach(file => clues.bundles.add(file));
  more.promises.forEach(folder => clues.promises.add(folder));
  more.generated.forEach(file => clues.generated.add(file));
  more.configurations.forEach(source => clues.configurations.push(source));
  clues.module ??= more.module;
}

/** The entity kinds whose owner can own a folder, the likeliest first. A Template's owner only owns the template. */
const ENTITY_KINDS = ['component', 'api', 'system', 'resource', 'domain'];

function catalogOwnerIn(
  text: string,
  location: Location,
): CatalogOwner | undefined {
  const { documents } = parseYaml(text);
  return ENTITY_KINDS.flatMap(kind =>
    documents.flatMap(({ value, line }) => {
      const owner = asString(at(value, 'spec', 'owner'))?.trim();
      const namespace = asString(at(value, 'metadata', 'namespace'));
      // A skeleton's owner is a placeholder.
      return asString(at(value, 'kind'))?.toLowerCase() === kind &&
        owner &&
        /^[\w.:/@-]{1,200}$/.test(owner)
        ? [{ location, line, owner, namespace }]
        : [];
    }),
  )[0];
}

const listIn = (text: string, key: string) =>
  asMappings(at(parseYaml(text).documents[0]?.value, key));

/** Kubebuilder also lists kinds that a project only watches. Those have no `api`. */
function groupsOfProject(text: string): string[] {
  return listIn(text, 'resources')
    .filter(resource => resource.api)
    .map(({ group, domain }) => [group, domain].filter(asString).join('.'));
}

function groupsOfGo(text: string): string[] {
  return [
    ...text.matchAll(
      /(?:\+groupName=|\bGroup(?:Name)? {0,20}[:=] {0,20}")([a-z\d.-]{1,253})/g,
    ),
  ].map(([, group]) => group);
}

function dependenciesOf(text: string, folder: string): string[] {
  return listIn(text, 'dependencies')
    .filter(({ repository }) => /^(?!file:)./.test(asString(repository) ?? ''))
    .map(({ name }) => `${folder}charts/${asString(name)}/`);
}

function packagesIn(text: string, fileName: string) {
  return FRAMEWORKS.flatMap(({ packageSource }) =>
    packageSource?.file.test(fileName)
      ? parseYaml(text).documents.flatMap(
          ({ value }) => packageSource.read(asMapping(value)) ?? [],
        )
      : [],
  );
}

/** Adds what one file says. */
export function gatherClues(
  clues: Clues,
  text: string,
  location: Location,
): void {
  const file = location.path;
  const name = path.posix.basename(file);
  const folder = file.slice(0, -name.length);
  if (CODEOWNERS_PATHS.includes(file)) {
    // If this file is refused, a CODEOWNERS of lower precedence must not be used instead.
    clues.codeowners.set(file, { location, rules: [] });
    clues.codeowners.set(file, {
      location,
      rules: parseCodeowners(text, file),
    });
  } else if (/^catalog-info\.ya?ml$/i.test(name)) {
    const owner = catalogOwnerIn(text, location);
    if (owner) clues.catalogOwners.set(folder, owner);
  } else if (file === 'go.mod') {
    clues.module = /^module[ \t]+"?([^\s"]+)/m.exec(text)?.[1];
  } else if (name === 'PROJECT' || name.endsWith('.go')) {
    for (const group of (name === 'PROJECT' ? groupsOfProject : groupsOfGo)(
      text,
    ))
      clues.sourceGroups.push({ group, file });
  } else if (name === 'Chart.yaml') {
    clues.dependencies = clues.dependencies.concat(
      dependenciesOf(text, folder),
    );
  } else {
    for (const found of packagesIn(text, name))
      clues.configurations.push({ folder, ...found });
    if (
      text.includes('platform.kratix.io/') &&
      /\bkind"?: ?["']?Promise\b/.test(text)
    )
      clues.promises.add(folder);
    if (text.includes('controller-gen.kubebuilder.io/version'))
      clues.generated.add(file);
    if (
      /^kind: (?:Deployment|StatefulSet|DaemonSet)$/m.test(text) &&
      /^kind: ClusterRole$/m.test(text)
    )
      clues.bundles.add(file);
  }
}
