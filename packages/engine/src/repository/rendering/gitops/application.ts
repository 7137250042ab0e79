// Argo CD's Application.
import path from 'node:path/posix';
import {
  asList,
  asMapping,
  asMappings,
  asString,
  at,
  isMapping,
  type Mapping,
} from '../../../util/json/values';
import { kustomizationIn } from '../kustomizeJob';
import { resolve, type Tree } from '../Tree';
import { filesMatching, fromRoot, globMatcher, isObjectFile } from './folders';
import type { Context, Reader, Target } from './types';
import { globOf, merge } from './values';

const hasPlaceholder = (value: unknown) =>
  /\{\{|\$\{?ARGOCD_/.test(JSON.stringify(value ?? ''));

export function sourcesOf(spec: unknown): Mapping[] {
  const sources = asMappings(at(spec, 'sources'));
  return sources.length > 0
    ? sources
    : asMappings([
        at(spec, 'sourceHydrator', 'drySource') ?? at(spec, 'source'),
      ]);
}

function clusterOf(destination: unknown): Target['cluster'] {
  const [name, server] = ['name', 'server'].map(key =>
    asString(at(destination, key)),
  );
  const isLocal = name
    ? name === 'in-cluster'
    : !server || server.includes('//kubernetes.default');
  return isLocal ? undefined : { name, server };
}

/** @param folder - The chart's, if it is in this repository. */
function valuesOf(
  helm: Mapping,
  folder: string | undefined,
  sources: Mapping[],
  { tree, isOwnUrl }: Context,
) {
  function locate(written: string): string | undefined {
    const [, ref, rest] = /^\$([^/]+)\/(.*)$/.exec(written) ?? [];
    const source = ref && sources.find(other => other.ref === ref);
    if (source)
      return isOwnUrl(source.repoURL) === false ? undefined : fromRoot(rest);
    if (!folder || written.includes('://') || hasPlaceholder(written))
      return undefined;
    return written.startsWith('/')
      ? fromRoot(written)
      : resolve(folder, written);
  }
  const listed = asList(helm.valueFiles).map(written => {
    const glob = locate(`${written}`);
    const files = glob ? filesMatching(tree, glob) : [];
    const mayLack = helm.ignoreMissingValueFiles && !hasPlaceholder(written);
    return { written, files, isLost: !glob || (!files.length && !mayLack) };
  });
  const files = listed.flatMap(entry => entry.files);
  const inline = isMapping(helm.valuesObject)
    ? JSON.stringify(helm.valuesObject)
    : (asString(helm.values) ?? '');
  const parameters = asMappings(helm.parameters).map(parameter => ({
    name: `${parameter.name}`,
    // Argo CD escapes commas, unless the value is a list.
    value: `${parameter.value ?? ''}`.replace(/^\{.*\}$|(?<!\\),/gs, found =>
      found === ',' ? '\\,' : found,
    ),
    isString: parameter.forceString === true,
  }));
  const values = [...files.map(file => tree.text(file)), inline];
  return { files, values, parameters, lost: listed.find(l => l.isLost) };
}

/** `old=new:tag`, as `kustomize edit set image` takes it. */
function imageOf(written: unknown): Mapping {
  const [, old, name, newTag, digest] =
    /^(?:([^=]*)=)?(.*?)(?::([^:/@]+))?(?:@(.+))?$/s.exec(`${written}`) ?? [];
  return { name: old ?? name, newName: name, newTag, digest };
}

function kustomizeEntry(tree: Tree, folder: string, options: Mapping): Mapping {
  return {
    resources: [folder],
    components: asList(options.components)
      .map(component => path.join(folder, `${component}`))
      .filter(
        found => !options.ignoreMissingComponents || tree.isFolder(found),
      ),
    patches: asMappings(options.patches).map(({ path: file, ...patch }) =>
      file ? { ...patch, path: path.join(folder, `${file}`) } : patch,
    ),
    images: asList(options.images).map(imageOf),
    namespace: options.namespace ?? null,
    namePrefix: options.namePrefix ?? null,
    nameSuffix: options.nameSuffix ?? null,
  };
}

function directoryEntry(tree: Tree, folder: string, options: Mapping): Mapping {
  // In these globs a wildcard matches a slash too.
  const flat = (text: string) => text.replaceAll('/', '\u0001');
  const [include, exclude] = [options.include, options.exclude].map(glob =>
    asString(glob) ? globMatcher(flat(`${glob}`)) : undefined,
  );
  const resources = tree.under(folder).filter(file => {
    const name = path.relative(`/${folder}`, `/${file}`);
    return (
      /\.(?:ya?ml|json)$/.test(name) &&
      (options.recurse || !name.includes('/')) &&
      (include?.(flat(name)) ?? true) &&
      !exclude?.(flat(name)) &&
      file !== kustomizationIn(tree, path.dirname(file)) &&
      isObjectFile(tree, file) &&
      !tree.text(file).includes('+argocd:skip-file-rendering')
    );
  });
  return { resources };
}

function readSource(
  written: Mapping,
  object: Mapping,
  context: Context,
): Target[] {
  const { tree, isOwnUrl } = context;
  const sources = sourcesOf(object.spec);
  const isOwn = isOwnUrl(written.repoURL);
  if (written.chart || isOwn === false) {
    const helm = asMapping(written.helm);
    const { values, parameters } = valuesOf(helm, undefined, sources, context);
    const name = path.basename(`${written.chart ?? written.path}`);
    values.push(...parameters.map(({ value }) => value));
    return written.chart || written.helm ? [{ remote: { name, values } }] : [];
  }
  if (written.ref && written.path === undefined) return [];
  const folder = fromRoot(written.path);
  if (hasPlaceholder(folder) || folder.includes('${')) {
    const doubt = `its path ${folder} holds a parameter that Git does not set`;
    const changesObjects = !!(written.helm ?? written.kustomize);
    return [{ within: { glob: globOf(folder), changesObjects }, doubt }];
  }
  if (!isOwn && (folder === '.' || !tree.isFolder(folder)))
    return [{ doubt: 'its source is not known' }];

  const name = `${at(object, 'metadata', 'name')}`;
  const source = ['.argocd-source.yaml', `.argocd-source-${name}.yaml`]
    .flatMap(file => tree.mappings(path.join(folder, file)))
    .reduce(merge, written);
  const hints = [folder];
  if (source.plugin)
    return [
      {
        within: { glob: folder, changesObjects: true },
        doubt: 'its plugin is not run',
        hints,
      },
    ];
  const doubt = hasPlaceholder([
    source.helm,
    source.kustomize,
    source.directory,
  ])
    ? 'its source holds a parameter that Git does not set'
    : undefined;

  if (tree.has(path.join(folder, 'Chart.yaml')) && !source.directory) {
    const helm = asMapping(source.helm);
    const { files, lost, ...given } = valuesOf(helm, folder, sources, context);
    const release = {
      ...given,
      tree,
      folder,
      name: asString(helm.releaseName) ?? name,
      namespace: asString(
        helm.namespace ?? at(object, 'spec', 'destination', 'namespace'),
      ),
    };
    const unread = lost?.written ?? asMappings(helm.fileParameters)[0]?.path;
    return [
      {
        release,
        hints: [folder, ...files],
        doubt: unread ? `its values file ${unread} was not read` : doubt,
      },
    ];
  }
  const directory = asMapping(source.directory);
  const isKustomized = !source.directory && kustomizationIn(tree, folder);
  const entry = isKustomized
    ? kustomizeEntry(tree, folder, asMapping(source.kustomize))
    : directoryEntry(tree, folder, directory);
  const isFlat = !isKustomized && !directory.recurse;
  return [{ manifests: { tree, folder, entry, isFlat }, doubt, hints }];
}

export const readApplication: Reader = (object, context) => {
  const cluster = clusterOf(at(object, 'spec', 'destination'));
  return sourcesOf(object.spec)
    .flatMap(source => readSource(source, object, context))
    .map(target => ({ ...target, cluster }));
};
