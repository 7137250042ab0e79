// What a Flux source holds of this repository.
import path from 'node:path/posix';
import {
  asList,
  asMapping,
  asMappings,
  asString,
  at,
  type Mapping,
} from '../../../util/json/values';
import { Tree } from '../Tree';
import { baseOf, filesMatching, fromRoot, globMatcher } from './folders';
import type { Context } from './types';
import { merge } from './values';

/** Without a tree, the source is another repository. */
interface Source {
  tree?: Tree;
  /** False if nothing shows whether it holds this repository. An OCI artifact or a bucket may be made from it. */
  isCertain: boolean;
}

/** Each file that one copy takes, with its path in the artifact. The rules are those of `cp`. */
function copied(tree: Tree, pattern: string, copy: Mapping) {
  const destination = `${copy.to}`.replace(/^@artifact/, '');
  const [from, to] = [fromRoot(pattern), fromRoot(destination)];
  const isFolder = tree.isFolder(from);
  const base = isFolder || tree.has(from) ? path.dirname(from) : baseOf(from);
  const isRenamed = tree.has(from) && to !== '.' && !destination.endsWith('/');
  const excludes = asList(copy.exclude).map(glob =>
    globMatcher(`${glob}`, { basename: !`${glob}`.includes('/') }),
  );
  const files = isFolder ? tree.under(from) : filesMatching(tree, from);
  return files.flatMap(file => {
    const name = path.relative(`/${base}`, `/${file}`);
    if (excludes.some(matches => matches(file) || matches(name))) return [];
    return { file, as: isRenamed ? to : path.join(to, name) };
  });
}

function generate(artifact: Mapping, trees: Map<unknown, Tree | undefined>) {
  const files = new Map<string, { bytes: Uint8Array; origin: string }>();
  const valuesOf = new Map<string, () => Mapping>();
  for (const copy of asMappings(artifact.copy)) {
    const [, alias, pattern] = /^@([^/]+)\/?(.*)$/.exec(`${copy.from}`) ?? [];
    const tree = trees.get(alias);
    if (!tree) continue;
    for (const { file, as } of copied(tree, pattern, copy)) {
      const own = () => tree.mappings(file)[0] ?? {};
      const earlier = copy.strategy === 'Merge' && valuesOf.get(as);
      const merged = earlier && merge(earlier(), own());
      valuesOf.set(as, merged ? () => merged : own);
      files.set(as, {
        bytes: merged ? Buffer.from(JSON.stringify(merged)) : tree.bytes(file),
        origin: file,
      });
    }
  }
  return new Tree([...files].map(([as, file]) => ({ path: as, ...file })));
}

/** Many Kustomizations may share an artifact. */
const generated = new WeakMap<Mapping, Tree>();

function plainSource(ref: Mapping, context: Context): Source {
  const { tree, find, isOwnUrl } = context;
  const { kind = 'GitRepository', name, namespace } = ref;
  // Flux's bootstrap source is the repository that holds the cluster's folder.
  if (kind !== 'GitRepository')
    return { tree, isCertain: name === 'flux-system' };
  const url = at(find(kind, name, namespace), 'spec', 'url');
  if (!url) return { tree, isCertain: name === 'flux-system' };
  const isOwn = isOwnUrl(url);
  return isOwn === false
    ? { isCertain: true }
    : { tree, isCertain: isOwn ?? name === 'flux-system' };
}

export function sourceOf(written: unknown, context: Context): Source {
  const ref = asMapping(written);
  if (ref.kind !== 'ExternalArtifact') return plainSource(ref, context);
  const generator = context.find(ref.kind, ref.name, ref.namespace);
  const artifact = asMappings(at(generator, 'spec', 'artifacts')).find(
    ({ name }) => name === ref.name,
  );
  if (!artifact) return { tree: context.tree, isCertain: false };
  const trees = new Map(
    asMappings(at(generator, 'spec', 'sources')).map(source => [
      source.alias,
      source.kind === 'GitRepository' || source.name === 'flux-system'
        ? plainSource(source, context).tree
        : undefined,
    ]),
  );
  const tree = generated.get(artifact) ?? generate(artifact, trees);
  generated.set(artifact, tree);
  return { tree, isCertain: true };
}

/** The kinds and names by which other objects refer to this one. */
export function namesOf(object: Mapping): string[] {
  return object.kind === 'ArtifactGenerator'
    ? asMappings(at(object, 'spec', 'artifacts')).map(
        ({ name }) => `ExternalArtifact/${name}`,
      )
    : [`${object.kind}/${asString(at(object, 'metadata', 'name'))}`];
}
