import { parseYaml } from 'backstage-plugin-api-readiness-common/internal';
import type { ApiDefinition } from '../model/definitions';
import { groupKindOf, isSameKind, type GroupKind } from '../model/kinds';
import { isList } from '../model/lists';
import {
  asList,
  asMapping,
  at,
  isMapping,
  type Mapping,
} from '../util/json/values';
import { holdsSecret, type Redactor } from '../util/redaction/redact';
import { editYaml, splitDocuments, type YamlEdit } from '../util/yaml/editYaml';
import { screenRequest } from './credentials';

export interface InstanceName extends GroupKind {
  namespace?: string;
  name: string;
}

/** An instance's manifest, within a file that may hold others. */
export interface FoundManifest {
  /** With its namespace, even if the file leaves that to a kustomization. */
  request: Mapping;
  /** The text of the YAML document that holds the manifest. */
  text: string;
  line: number;
  /** Whether the document has a credential in its values or comments. */
  holdsCredential(redact: Redactor, definitions?: ApiDefinition[]): boolean;
  /** The file with the manifest replaced by `request`, changing as few lines as possible. */
  edited(request: Mapping): string;
  /** The file without the manifest, or undefined if nothing else is left. */
  removed(): string | undefined;
  /** Extracts this document from the result of `edited` or `removed`. */
  documentIn(changed: string | undefined): string;
}

const read = (text: string) => parseYaml(text, { asKubectl: true });

/** The text that parsing drops: the comments, or the whole document if a key is repeated. */
function unparsedText(text: string): string {
  if (parseYaml(text, { asKubectl: true, uniqueKeys: true }).errors.length > 0)
    return text;
  return (text.match(/(?<=(?:^|\s)#).*/g) ?? [])
    .map(comment => comment.trim())
    .join('\n');
}

function withNamespace(object: Mapping, namespace: unknown): Mapping {
  const { namespace: _, ...metadata } = asMapping(object.metadata);
  return {
    ...object,
    metadata: namespace === undefined ? metadata : { ...metadata, namespace },
  };
}

/** An object without a namespace is assumed to be in its folder's namespace. */
function isInstance(value: unknown, instance: InstanceName): value is Mapping {
  const { name, namespace } = instance;
  return (
    isMapping(value) &&
    isSameKind(groupKindOf(value), instance) &&
    at(value, 'metadata', 'name') === name &&
    (!namespace ||
      (at(value, 'metadata', 'namespace') ?? namespace) === namespace)
  );
}

/** Looks in each document of a file, and in the items of a List. */
export function findManifest(
  file: string,
  instance: InstanceName,
): FoundManifest | undefined {
  const parts = splitDocuments(file);
  for (const [index, text] of parts.entries()) {
    if (!text.includes(instance.name)) continue;
    const root = asMapping(read(text).documents[0]?.value);
    const objects = isList(root) ? asList(root.items) : [root];
    const object = objects.find(item => isInstance(item, instance));
    if (!object) continue;

    const path = object === root ? [] : ['items', objects.indexOf(object)];
    const written = at(object, 'metadata', 'namespace');
    const edit = (change: YamlEdit) =>
      parts.with(index, editYaml(text, [change], { asKubectl: true })).join('');
    const start = parts.slice(0, index).join('').length;
    const following = file.length - start - text.length;
    return {
      request: withNamespace(object, instance.namespace ?? written),
      text,
      line: file.slice(0, start).split('\n').length,
      holdsCredential: (redact, definitions) =>
        [...objects, ...(object === root ? [] : [{ ...root, items: [] }])]
          .flatMap(
            item =>
              screenRequest(
                isMapping(item) ? item : { item },
                redact,
                definitions,
              ).reasons,
          )
          .some(({ effect }) => effect === 'blocks') ||
        holdsSecret(unparsedText(text), redact),
      documentIn: (changed = '') =>
        changed.slice(start, changed.length - following),
      edited: request =>
        edit({ op: 'set', path, value: withNamespace(request, written) }),
      removed() {
        if (objects.length > 1) return edit({ op: 'delete', path });
        const rest = parts.with(index, '').join('');
        const { documents, errors } = read(rest);
        if (documents.length + errors.length === 0) return undefined;
        return index === 0 && file.startsWith('\uFEFF')
          ? `\uFEFF${rest}`
          : rest;
      },
    };
  }
  return undefined;
}
