import type {
  Location,
  Problem,
} from 'backstage-plugin-api-readiness-common/internal';
import { frameworkDefinedBy, FRAMEWORKS } from '../ecosystems';
import type { Incomplete } from '../ecosystems/types';
import { isTemplated } from '../model/images';
import { groupKindOf } from '../model/kinds';
import { unwrapLists } from '../model/lists';
import { fingerprint } from '../util/json/fingerprint';
import { asMappings, asString, at, type Mapping } from '../util/json/values';
import { parseHelmYaml } from './helm';
import { kindsMentionedIn } from './profiles/mentionedKinds';
import type { RepositoryContent } from './types';

export interface Manifests extends Pick<
  RepositoryContent,
  'definitions' | 'compositions' | 'pins' | 'problems' | 'unreadKinds'
> {
  /** Manifests that lack a required field. Each is a problem, unless it patches a complete manifest. */
  fragments: { name: string; problem: Problem }[];
  wholeNames: string[];
}

/** A quick test, so that unrelated YAML is neither parsed nor reported. */
export const mentionsOurKinds = (text: string): boolean =>
  FRAMEWORKS.some(({ mentions }) => mentions.test(text));

const mentionsDependencies = (text: string) =>
  text.includes('dependsOn') &&
  FRAMEWORKS.some(({ packageSource }) => packageSource?.mentions.test(text));

const describeFault = (name: string, { lacks, reason }: Incomplete) =>
  `${name} has no valid ${lacks}${reason ? `: ${reason}` : ''}.`;

export function kindsNamedIn(text: string): string[] {
  return [...text.matchAll(/\bkind["']?\s?:\s{0,8}["']?(\w+)/g)].map(
    ([, kind]) => kind,
  );
}

function objectsIn(value: unknown): Mapping[] {
  // List items with a uid were read from a cluster: the file is a snapshot, not a source.
  return asMappings(unwrapLists(value)).filter(
    item => item === value || !at(item, 'metadata', 'uid'),
  );
}

/** Adds the manifest to `found`, or says which field it lacks. */
function addManifest(
  found: Manifests,
  manifest: Mapping,
  location: Location,
  line: number,
): Incomplete | undefined {
  const promised = FRAMEWORKS.map(framework =>
    framework.promisedIn?.(manifest),
  ).find(Boolean);
  const source = promised ?? manifest;
  const definition = frameworkDefinedBy(groupKindOf(source))?.readDefinition(
    source,
  );
  if (definition) {
    if ('lacks' in definition)
      return promised
        ? { ...definition, lacks: `spec.api.${definition.lacks}` }
        : definition;
    if (isTemplated(definition.id + definition.kind)) {
      const message = `This ${manifest.kind} takes its name from a template. Render it, or exclude the file.`;
      found.problems.push({ ...location, line, message });
    } else {
      found.definitions.push({
        ...definition,
        digest: fingerprint(manifest.spec),
        location,
        ...(promised && { isPromised: true }),
      });
    }
  }
  for (const framework of FRAMEWORKS) {
    const declared = framework.readManifest?.(manifest);
    if (!declared) continue;
    if ('lacks' in declared) return declared;
    if ('pin' in declared) found.pins.push({ ...location, ...declared.pin });
    else
      found.compositions.push({
        ...declared.composition,
        mentions: kindsMentionedIn(manifest.spec),
        digest: fingerprint(manifest.spec),
        location,
      });
  }
  return undefined;
}

/** Reads the definitions, Compositions and pins of one YAML or JSON file. */
export function readManifests(
  text: string,
  location: Location,
  parse = parseHelmYaml,
): Manifests {
  const found: Manifests = {
    definitions: [],
    compositions: [],
    pins: [],
    problems: [],
    unreadKinds: [],
    fragments: [],
    wholeNames: [],
  };
  if (!mentionsOurKinds(text) && !mentionsDependencies(text)) return found;

  const { documents, errors, templateLine } = parse(text);
  if (templateLine) {
    const message =
      'This is a Helm template, not YAML, so it was not read. Commit its rendered output, or exclude the file.';
    found.problems.push({ ...location, line: templateLine, message });
  }
  for (const { line, message } of errors) {
    found.problems.push({
      ...location,
      line,
      message,
    });
  }
  for (const { value, line } of documents) {
    for (const manifest of objectsIn(value)) {
      const name = `${manifest.kind} ${asString(at(manifest, 'metadata', 'name')) ?? 'without a name'}`;
      for (const entry of FRAMEWORKS.flatMap(
        ({ packageSource }) => packageSource?.dependenciesIn(manifest) ?? [],
      )) {
        if ('lacks' in entry)
          found.problems.push({
            ...location,
            line,
            message: describeFault(name, entry),
          });
        else found.pins.push({ ...location, ...entry });
      }
      const fault = addManifest(found, manifest, location, line);
      if (!fault) found.wholeNames.push(name);
      else
        found.fragments.push({
          name,
          problem: {
            ...location,
            line,
            message: describeFault(name, fault),
          },
        });
    }
  }
  if (found.problems.length + found.fragments.length > 0)
    found.unreadKinds = kindsNamedIn(text);
  return found;
}
