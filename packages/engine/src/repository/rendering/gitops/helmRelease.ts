import path from 'node:path/posix';
import {
  asList,
  asMapping,
  asMappings,
  asString,
  at,
  type Mapping,
} from '../../../util/json/values';
import { clusterOf } from './fluxKustomization';
import { sourceOf } from './fluxSources';
import { fromRoot } from './folders';
import type { Context, Reader } from './types';
import { globOf, isTemplate } from './values';

/** In the form of a HelmChart's spec. */
function chartOf(spec: Mapping, { find }: Context): Mapping {
  if (!spec.chartRef) return asMapping(at(spec, 'chart', 'spec'));
  const sourceRef = asMapping(spec.chartRef);
  const { kind, name, namespace } = sourceRef;
  if (kind === 'ExternalArtifact') return { chart: '.', sourceRef };
  const found = asMapping(find(`${kind}`, name, namespace)?.spec);
  return kind === 'HelmChart' ? found : { chart: found.url ?? name, sourceRef };
}

function valuesOf(spec: Mapping, { find }: Context) {
  const values: string[] = [];
  const parameters: { name: string; value: string }[] = [];
  const doubts: string[] = [];
  for (const ref of asMappings(spec.valuesFrom)) {
    const { kind, name, valuesKey = 'values.yaml' } = ref;
    const found = kind === 'ConfigMap' ? find(kind, name) : undefined;
    const text = asString(at(found, 'data', `${valuesKey}`));
    const targetPath = asString(ref.targetPath);
    if (text && targetPath) parameters.push({ name: targetPath, value: text });
    else if (text) values.push(text);
    // A single value from a Secret is a credential, and not a version.
    else if (!found && !(targetPath && kind === 'Secret'))
      doubts.push(
        `its values come from the ${kind} ${name}, which is not read`,
      );
  }
  if (asList(spec.postRenderers).length > 0)
    doubts.push('its postRenderers are not run');
  values.push(JSON.stringify(asMapping(spec.values)));
  return { values, parameters, doubts };
}

export const readHelmRelease: Reader = (object, context) => {
  const spec = asMapping(object.spec);
  const chart = chartOf(spec, context);
  const { values, parameters, doubts } = valuesOf(spec, context);
  const cluster = clusterOf(spec);
  const isFiles = /^(?:GitRepository|Bucket|ExternalArtifact)$/.test(
    `${at(chart, 'sourceRef', 'kind')}`,
  );
  const tree = isFiles ? sourceOf(chart.sourceRef, context).tree : undefined;
  const folder = fromRoot(chart.chart);
  if (tree && isTemplate(folder)) {
    const doubt = `its chart ${folder} holds a variable that Git does not set`;
    return [
      {
        within: { glob: globOf(folder), changesObjects: true },
        doubt,
        cluster,
      },
    ];
  }
  if (!tree?.has(path.join(folder, 'Chart.yaml')))
    return [{ remote: { name: path.basename(folder), values }, cluster }];

  const files = asList(chart.valuesFiles).map(fromRoot);
  const lost = files.find(file => !tree.has(file));
  if (lost && (!chart.ignoreMissingValuesFiles || isTemplate(lost)))
    doubts.push(`its values file ${lost} is missing or excluded`);
  const { name, namespace } = asMapping(object.metadata);
  const release = {
    tree,
    folder,
    name:
      asString(spec.releaseName) ??
      [spec.targetNamespace, name].filter(Boolean).join('-'),
    namespace: asString(spec.targetNamespace ?? namespace),
    values: [...files.map(file => tree.text(file)), ...values],
    parameters,
    // Flux uses the listed files in place of values.yaml.
    withoutDefaults: files.some(file => tree.has(file)),
  };
  return [{ release, doubt: doubts[0], cluster, hints: files }];
};
