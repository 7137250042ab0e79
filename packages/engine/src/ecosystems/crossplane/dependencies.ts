// Reads a package's crossplane.yaml, and a project's upbound.yaml.
import {
  packageKindSchema,
  type Pin,
} from 'backstage-plugin-api-readiness-common/internal';
import { isConstraint } from '../../model/constraints';
import { isTemplated, shortNameOf } from '../../model/images';
import { groupKindOf, isSameKind } from '../../model/kinds';
import {
  asList,
  asMapping,
  asString,
  at,
  type Mapping,
} from '../../util/json/values';
import { readAnnotated } from '../annotations';
import { asName } from '../definitionParts';
import type { Framework, Incomplete } from '../types';

const CONFIGURATION = {
  group: 'meta.pkg.crossplane.io',
  kind: 'Configuration',
};
const PROJECT = { group: 'meta.dev.upbound.io', kind: 'Project' };
/** In the order in which Crossplane looks. */
const SHORT_FORMS = ['Configuration', 'Provider', 'Function'] as const;

type Dependency = Pick<Pin, 'name' | 'kind' | 'image' | 'dependencyOf'>;

/** `v2` and `2.x` are ranges that look like tags, so they are written as `v2.*` and `2.*`. */
function suffixOf(version: string): string | undefined {
  if (/^sha256:[\da-f]{64}$/i.test(version)) return `@${version}`;
  if (isTemplated(version)) return `:${version}`;
  if (!isConstraint(version)) return undefined;
  const [, fixed] = /^(v?(?:\d+\.)?\d+)(?:\.[xX*]){0,2}$/.exec(version) ?? [];
  return `:${fixed ? `${fixed}.*` : version.replace(/^v?[xX](?:\.[xX])*$/, '*')}`;
}

function readDependency(
  entry: Mapping,
  field: string,
  dependencyOf: string,
): Dependency | Incomplete | undefined {
  const short = SHORT_FORMS.find(form => entry[form.toLowerCase()]);
  const isExplicit = entry.kind && entry.package;
  const source = asString(
    isExplicit ? entry.package : short && entry[short.toLowerCase()],
  )?.trim();
  if (!source) return { lacks: field, reason: 'it names no package' };
  // Upbound has further kinds of package, which are not read from estates.
  const kind = isExplicit
    ? packageKindSchema.safeParse(entry.kind).data
    : short;
  if (!kind) return undefined;
  const version =
    typeof entry.version === 'number'
      ? `${entry.version}`
      : asString(entry.version)?.trim();
  const suffix = version && suffixOf(version);
  if (!suffix)
    return {
      lacks: `${field}.version`,
      reason:
        'Crossplane needs a version, a range such as ">=v1.2.0", or a digest',
    };
  const image = source.replace(/@.*|:[\w.-]+(?:@.*)?$/s, '') + suffix;
  return { name: shortNameOf(source), kind, image, dependencyOf };
}

export const packageSource: NonNullable<Framework['packageSource']> = {
  file: /^(?:crossplane|upbound)\.ya?ml$/i,
  mentions: /\bmeta\.(?:pkg\.crossplane|dev\.upbound)\.io\//,

  read(manifest) {
    const type = groupKindOf(manifest);
    const name = asName(at(manifest, 'metadata', 'name'));
    if (!name) return undefined;
    const description =
      asString(at(manifest, 'spec', 'description')) ??
      readAnnotated(manifest).annotated?.description;
    if (isSameKind(type, CONFIGURATION)) return { name, description };
    return isSameKind(type, PROJECT)
      ? {
          name,
          description,
          image: asString(at(manifest, 'spec', 'repository')),
        }
      : undefined;
  },

  dependenciesIn(manifest) {
    const type = groupKindOf(manifest);
    if (type.group !== CONFIGURATION.group && !isSameKind(type, PROJECT))
      return [];
    const name = asString(at(manifest, 'metadata', 'name')) ?? type.kind;
    return asList(at(manifest, 'spec', 'dependsOn')).flatMap(
      (entry, index) =>
        readDependency(asMapping(entry), `spec.dependsOn[${index}]`, name) ??
        [],
    );
  },
};
