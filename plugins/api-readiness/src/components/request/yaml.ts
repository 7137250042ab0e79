// Turns what was typed into values, and back.
import {
  parseYaml,
  toYaml,
  type FormField,
} from 'backstage-plugin-api-readiness-common/internal';
import { isNode, isScalar, visit, type Document } from 'yaml';
import { ownValue, valuesOf, type Path } from './values';

/** The key of a placeholder for invalid text, which keeps the text without letting it pass as a string value. */
const INVALID_TEXT = 'api-readiness/unread';

const invalidText = (text: string, fault: string) => ({
  [INVALID_TEXT]: { text, fault },
});

export function invalidTextOf(
  value: unknown,
): { text: string; fault: string } | undefined {
  const { text, fault } = valuesOf(ownValue(valuesOf(value), INVALID_TEXT));
  return typeof text === 'string' && typeof fault === 'string'
    ? { text, fault }
    : undefined;
}

const isExact = (number: number) => Math.abs(number) <= Number.MAX_SAFE_INTEGER;
const INEXACT = `The form cannot send a number beyond ±${Number.MAX_SAFE_INTEGER} without changing it.`;

/** Why sending the document as JSON would change one of its values, if it would. */
function whyAltered(tree: Document['contents']): string | undefined {
  let why: string | undefined;
  visit(tree, (_, node) => {
    if (
      isNode(node) &&
      /:(?:binary|set|omap|pairs|timestamp)$/.test(node.tag ?? '')
    )
      why = 'The form cannot send a value with this `!!` tag.';
    if (
      isScalar(node) &&
      typeof node.value === 'number' &&
      !isExact(node.value)
    )
      why = `${INEXACT} If it is text, put it in quotes.`;
  });
  return why;
}

export function readYaml(text: string): unknown {
  const { documents, errors } = parseYaml(text, {
    asKubectl: true,
    uniqueKeys: true,
    keepTrees: true,
  });
  if (errors.length > 0)
    return invalidText(text, `Line ${errors[0].line}: ${errors[0].message}`);
  if (documents.length > 1)
    return invalidText(text, 'Enter one YAML document, without `---`.');
  const why = whyAltered(documents[0]?.tree ?? null);
  return why ? invalidText(text, why) : documents[0]?.value;
}

export function printYaml(value: unknown): string {
  return invalidTextOf(value)?.text ?? toYaml(value);
}

/** Text that is not a number stays text, so that the preflight points at it and nothing typed is lost. */
export function readText(text: string, { type }: FormField): unknown {
  const digits = text.trim();
  const pattern =
    type === 'int-or-string'
      ? /^(?:0|-?[1-9]\d*)$/
      : /^-?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;
  if (type === 'string' || !pattern.test(digits)) return text;
  const number = Number(digits);
  if (!isExact(number)) return invalidText(text, INEXACT);
  // YAML reads a number such as the file mode 0400 as octal, which the user may not expect.
  const inYaml = readYaml(digits);
  return typeof inYaml === 'number' && inYaml !== number
    ? invalidText(
        text,
        `A leading 0 can mean octal. Write ${inYaml} if it does, or ${number} if not.`,
      )
    : number;
}

export function printText(value: unknown): string {
  if (value === null) return '';
  return (
    invalidTextOf(value)?.text ??
    (typeof value === 'object' ? JSON.stringify(value) : String(value))
  );
}

/** The inputs whose text cannot be sent, and why. */
export function invalidInputs(
  value: unknown,
  path: Path = [],
): { path: Path; fault: string }[] {
  const fault = invalidTextOf(value)?.fault;
  if (fault) return [{ path, fault }];
  const entries = Array.isArray(value)
    ? [...value.entries()]
    : Object.entries(valuesOf(value));
  return entries.flatMap(([step, item]) =>
    invalidInputs(item, [...path, step]),
  );
}
