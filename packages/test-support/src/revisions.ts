// What Crossplane 2.3 writes when a Composition is edited.
import { minutesAgo, object, sha256, type KubeObject } from './objects';

/** Adds a Composition's next revision, made `age` minutes ago, and moves its instances to it. */
export function withNextRevision(
  objects: KubeObject[],
  composition: string,
  age: number,
): KubeObject[] {
  const { apiVersion, kind, metadata, spec, status } = objects.findLast(
    item =>
      item.kind === 'CompositionRevision' &&
      item.metadata.name.startsWith(`${composition}-`),
  )!;
  const revision = Number(spec?.revision) + 1;
  const hash = sha256(`${composition} ${revision}`).slice(0, 63);
  const name = `${composition}-${hash.slice(0, 7)}`;
  const next = object(apiVersion, kind, name, {
    age,
    metadata: {
      ownerReferences: metadata.ownerReferences,
      labels: {
        'crossplane.io/composition-name': composition,
        'crossplane.io/composition-hash': hash,
      },
    },
    spec: { ...spec, revision },
    status,
  });
  const edit = (key: string, value: { name?: string }) =>
    key === 'compositionRevisionRef' && value.name === metadata.name
      ? { name }
      : value;
  const redate = (key: string, value: unknown) =>
    key === 'lastTransitionTime' ? minutesAgo(age) : value;
  return [
    ...JSON.parse(JSON.stringify(objects), edit),
    JSON.parse(JSON.stringify(next), redate),
  ];
}
