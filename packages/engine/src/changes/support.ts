// The objects, other than definitions, Compositions and pins, that decide whether an API works.
import {
  parseYaml,
  type Change,
} from 'backstage-plugin-api-readiness-common/internal';
import { FRAMEWORKS } from '../ecosystems';
import { projectAccess } from '../estates/projectAccess';
import type { EstateView } from '../model/EstateView';
import type { Observed } from '../model/observation';
import { Tree } from '../repository/rendering/Tree';
import type { SourceFile } from '../repository/types';
import { fingerprint } from '../util/json/fingerprint';
import {
  asMappings,
  asString,
  at,
  unique,
  type Mapping,
} from '../util/json/values';
import { listOf } from '../util/strings/phrases';
import { notChecked, type Sides } from './sides';

const SETTINGS =
  '\\w*ProviderConfig|EnvironmentConfig|DeploymentRuntimeConfig|ControllerConfig|ImageConfig|ManagedResourceActivationPolicy';
const KINDS = `${SETTINGS}|ClusterRole(?:Binding)?|CustomResourceDefinition`;
const isOneOf = (kinds: string, { kind }: Mapping) =>
  new RegExp(`^(?:${kinds})$`).test(String(kind));
const MENTIONS = new RegExp(
  `^kind: ["']?(?:${KINDS})\\b|"kind": ?"(?:${KINDS})"`,
  'm',
);

const nameOf = (object: Mapping) =>
  asString(at(object, 'metadata', 'name')) ?? '';

function textsOf(files: SourceFile[]): Set<string> {
  const tree = new Tree(files);
  const texts = files
    .filter(({ path }) => /\.(?:ya?ml|json)$/i.test(path))
    .flatMap(({ path, rendering }) =>
      (rendering?.outputs.length
        ? rendering.outputs
        : [{ text: undefined }]
      ).map(({ text }) => text ?? tree.text(path)),
    );
  return new Set(texts.filter(text => MENTIONS.test(text)));
}

/** The supporting objects that only one side has. An edited object is on both. */
export function changedSupport(files: Sides<SourceFile[]>): Sides<Mapping[]> {
  const texts = [textsOf(files.before), textsOf(files.after)];
  const objects = texts.map(
    (own, side) =>
      new Map(
        [...own]
          .filter(text => !texts[1 - side].has(text))
          .flatMap(text =>
            asMappings(parseYaml(text).documents.map(({ value }) => value)),
          )
          .filter(object => isOneOf(KINDS, object))
          .map(object => [
            fingerprint({
              ...object,
              metadata: [nameOf(object), at(object, 'metadata', 'labels')],
            }),
            object,
          ]),
      ),
  );
  const [before, after] = objects.map((own, side) =>
    [...own]
      .filter(([key]) => !objects[1 - side].has(key))
      .map(([, object]) => object),
  );
  return { before, after };
}

/** Whether these objects can make an estate serve more kinds. */
export const mayServeKinds = (objects: Mapping[]): boolean =>
  objects.some(object =>
    isOneOf('CustomResourceDefinition|ManagedResourceActivationPolicy', object),
  );

const controllersOf = (role: Mapping) =>
  FRAMEWORKS.flatMap(({ controller }) =>
    controller &&
    String(at(role, 'metadata', 'labels', controller.aggregationLabel)) ===
      'true'
      ? controller
      : [],
  );

/** The roles and bindings that these objects add. A role that is aggregated to a controller counts as bound to it. */
export function grantsIn(objects: Mapping[], view: EstateView): Observed[] {
  return objects
    .filter(object => isOneOf('ClusterRole|ClusterRoleBinding', object))
    .flatMap(object => {
      const role = { kind: String(object.kind), name: nameOf(object) };
      const bindings = controllersOf(object).flatMap(({ isBoundBy }) =>
        view.all('binding').filter(isBoundBy),
      );
      return [
        ...projectAccess(object, role),
        ...bindings.map(binding => ({ ...binding, name: role.name, role })),
      ];
    });
}

/** Says which supporting objects change. A role that is only added can do no harm. */
export function supportChanges({ before, after }: Sides<Mapping[]>): Change[] {
  const objects = [
    ...before.filter(object => controllersOf(object).length > 0),
    ...[...before, ...after].filter(object => isOneOf(SETTINGS, object)),
  ];
  const names = unique(
    objects.map(object => `${object.kind} ${nameOf(object)}`),
  );
  return names.length > 0
    ? [
        notChecked(
          `The change touches ${listOf(names, 6)}. The effect on APIs was not checked.`,
        ),
      ]
    : [];
}
