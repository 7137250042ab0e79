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
import type { Variables } from './envsubst';
import { sourceOf } from './fluxSources';
import { fromRoot, resourcesOf } from './folders';
import type { Context, Reader, Target } from './types';
import { globOf, isTemplate } from './values';

function variablesOf(postBuild: unknown, { find }: Context) {
  if (!isMapping(postBuild)) return undefined;
  const sources = asMappings(postBuild.substituteFrom).map(({ kind, name }) =>
    kind === 'ConfigMap' ? find(kind, name) : undefined,
  );
  const entries = [...sources.map(found => found?.data), postBuild.substitute]
    .flatMap(data => Object.entries(asMapping(data)))
    .map(([name, value]) => [name, `${value}`.replaceAll('\n', '')] as const);
  const variables: Variables = {
    values: new Map(entries),
    hasUnknown: sources.includes(undefined),
  };
  // With no variable at all, Flux does not even fill in defaults.
  const isOn =
    entries.length > 0 ||
    variables.hasUnknown ||
    postBuild.substituteStrategy === 'Always';
  return isOn ? variables : undefined;
}

/** A Flux object with a kubeconfig applies to another cluster, whose name the Secret usually has. */
export function clusterOf({ kubeConfig }: Mapping): Target['cluster'] {
  const name = ['secretRef', 'configMapRef']
    .map(ref => asString(at(kubeConfig, ref, 'name')))
    .find(Boolean);
  return name
    ? { name: name.replace(/-kubeconfig$/, ''), isGenerated: true }
    : undefined;
}

export const readKustomization: Reader = (object, context) => {
  const spec = asMapping(object.spec);
  const { tree, isCertain } = sourceOf(spec.sourceRef, context);
  if (!tree) return [];
  const folder = fromRoot(spec.path);
  const cluster = clusterOf(spec);
  if (isTemplate(folder)) {
    const doubt = `its path ${folder} holds a variable that Git does not set`;
    const changesObjects = !!(spec.patches ?? spec.components);
    return [
      { within: { glob: globOf(folder), changesObjects }, doubt, cluster },
    ];
  }
  // Any source could match the root path. Git may hold nothing of a source that was made from it.
  if (!isCertain && (folder === '.' || !tree.isFolder(folder)))
    return [{ doubt: 'its source is not known', cluster }];
  const entry = {
    resources: resourcesOf(tree, folder),
    components: asList(spec.components)
      .map(component => path.join(folder, `${component}`))
      .filter(found => !spec.ignoreMissingComponents || tree.isFolder(found)),
    patches: asMappings(spec.patches).map(({ patch, target }) => ({
      patch,
      target,
    })),
    images: asList(spec.images),
    namespace: spec.targetNamespace ?? null,
    namePrefix: spec.namePrefix ?? null,
    nameSuffix: spec.nameSuffix ?? null,
  };
  const variables = variablesOf(spec.postBuild, context);
  const manifests = { tree, folder, entry, variables };
  return [{ manifests, cluster, hints: [folder] }];
};
