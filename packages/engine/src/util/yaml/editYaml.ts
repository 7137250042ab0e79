import { isSameValue } from '../json/fingerprint';
import { asList, asMapping } from '../json/values';
import {
  parseTree,
  parseYaml,
} from 'backstage-plugin-api-readiness-common/internal';
import { Rewriter } from './Rewriter';

type Path = readonly (string | number)[];

/** `set` and `append` create any missing maps on the path, and `append` a missing list. */
export type YamlEdit =
  | { op: 'set' | 'append'; path: Path; value: unknown }
  | { op: 'delete'; path: Path };

/** Its message is a sentence for the file's author, and never quotes the file. */
export class YamlEditError extends Error {}

function applyEdit(value: unknown, edit: YamlEdit, depth = 0): unknown {
  const step = edit.path[depth];
  const isList = typeof step === 'number' || step === undefined;
  if (step === undefined && edit.op === 'set') return edit.value;
  const holder = value ?? (isList ? [] : {});
  if (typeof holder !== 'object' || Array.isArray(holder) !== isList)
    throw new YamlEditError(
      `${edit.path.slice(0, depth).join('.') || 'The document'} is not a ${isList ? 'list' : 'map'}.`,
    );
  if (step === undefined)
    return edit.op === 'delete' ? null : [...asList(holder), edit.value];

  const isPresent = Object.hasOwn(holder, step);
  if (edit.op === 'delete' && !isPresent) return value;
  const child = isPresent ? Reflect.get(holder, step) : undefined;
  const replacement =
    edit.op === 'delete' && depth === edit.path.length - 1
      ? []
      : [applyEdit(child, edit, depth + 1)];
  if (typeof step === 'number')
    return asList(holder).toSpliced(step, 1, ...replacement);
  const { [step]: _, ...others } = asMapping(holder);
  return replacement.length > 0
    ? { ...holder, [step]: replacement[0] }
    : others;
}

/**
 * Edits one YAML document by splicing its text, so that every other line keeps its bytes. Setting a map
 * or a list changes only the entries that differ. The result is read back before it is returned.
 *
 * @throws YamlEditError
 */
export function editYaml(
  text: string,
  edits: readonly YamlEdit[],
  { asKubectl = false }: { asKubectl?: boolean } = {},
): string {
  const read = (yaml: string) =>
    parseYaml(yaml, { asKubectl, uniqueKeys: true });
  const bom = text.startsWith('\uFEFF') ? '\uFEFF' : '';
  const eol = /\r?\n/.exec(text)?.[0] ?? '\n';
  const ending = text.endsWith('\n') ? '' : eol;
  const body = text.slice(bom.length) + ending;
  const { documents, errors } = read(body);
  if (errors.length > 0)
    throw new YamlEditError(`Line ${errors[0].line}: ${errors[0].message}`);
  const contents = parseTree(body, asKubectl ? '1.1' : '1.2');
  if (documents.length !== 1 || !contents)
    throw new YamlEditError('It must hold exactly one document.');

  const [{ value: before }] = documents;
  const after = edits.reduce((value, edit) => applyEdit(value, edit), before);
  if (isSameValue(before, after)) return text;
  // A new block scalar could absorb a comment or a blank line below it. The text is then quoted instead.
  for (const blockScalars of [true, false]) {
    const whole = new Rewriter(body, { blockScalars }).rewrite(
      contents,
      before,
      after,
    );
    const result = ending ? whole.replace(/\r?\n$/, '') : whole;
    const check = read(result);
    if (
      check.errors.length === 0 &&
      isSameValue(check.documents[0]?.value, after)
    )
      return bom + result;
  }
  throw new YamlEditError(
    'This change cannot be made without rewriting other lines.',
  );
}

/** Cuts a file before each `---` and after each `...`. Joined, the parts are the file again. */
export function splitDocuments(text: string): string[] {
  return text.split(/(?<=\n)(?=---(?:\s|$))|(?<=\n\.\.\.\r?\n)/);
}
