import type { Location, Problem } from 'backstage-plugin-api-readiness-common';
import { isMap, isNode, isScalar, isSeq } from 'yaml';
import type { z } from 'zod';
import { didYouMean, nearest } from '../../util/strings/phrases';
import { asList, asMapping, at } from '../../util/json/values';
import { parseYaml } from 'backstage-plugin-api-readiness-common/internal';
import {
  registerJsonSchema,
  registerSchema,
  type RegisterEntries,
} from './schema';

/** A register that matches the schema. What it refers to is checked later, over all repositories. @public */
export interface ParsedRegister {
  location: Location;
  entries: RegisterEntries;
  /** The line of each key and item, by its path joined with dots. */
  lines: Record<string, number>;
}

const MAX_MISTAKES = 100;
const MAX_LENGTH = 1024 * 1024;

type Path = PropertyKey[];

export const hasRegisterName = (path: string): boolean =>
  /(?:^|\/)api-readiness\.ya?ml$/i.test(path);

export function isRegister(path: string, text: string): boolean {
  if (!hasRegisterName(path)) return false;
  // Below the root, a file of this name may be a CI workflow, or the role that `rbac` prints.
  const hasRegisterKeys =
    /^(?:apis|defects|narrowings|proofs|links|cautions|health|setAside|owners|version):/m.test(
      text,
    );
  return (
    hasRegisterKeys || (!path.includes('/') && !/^apiVersion:/m.test(text))
  );
}

function indexLines(
  node: unknown,
  lineAt: (offset: number) => number,
  prefix = '',
): [string, number][] {
  const children: [unknown, unknown, unknown][] = [];
  if (isMap(node))
    for (const { key, value } of node.items)
      children.push([isScalar(key) && key.value, key, value]);
  if (isSeq(node))
    node.items.forEach((item, index) => children.push([index, item, item]));
  return children.flatMap(([name, start, value]): [string, number][] => [
    [`${prefix}${name}`, lineAt(isNode(start) ? (start.range?.[0] ?? 0) : 0)],
    ...indexLines(value, lineAt, `${prefix}${name}.`),
  ]);
}

/** The line of a path, or of its nearest ancestor that is written in the file. */
export function lineOf(lines: Record<string, number>, path: Path): number {
  if (path.length === 0) return 1;
  return Object.hasOwn(lines, path.join('.'))
    ? lines[path.join('.')]
    : lineOf(lines, path.slice(0, -1));
}

function keysAllowedAt(path: Path): string[] {
  const schema = path.reduce<unknown>((current, step) => {
    const shape = asList(at(current, 'anyOf'))[0] ?? current;
    return typeof step === 'number'
      ? at(shape, 'items')
      : at(shape, 'properties', String(step));
  }, registerJsonSchema());
  return Object.keys(asMapping(at(schema, 'properties')));
}

function nameOf(path: Path): string {
  return (
    path
      .map(step =>
        typeof step === 'number' ? `[${step}]` : `.${String(step)}`,
      )
      .join('')
      .slice(1) || 'the register'
  );
}

const TYPE_NAMES: Record<string, string> = {
  string: 'text',
  array: 'a list',
  object: 'a mapping of keys to values',
  int: 'a whole number',
};

function describeIssue(issue: z.core.$ZodIssue): string {
  if (issue.input === undefined && issue.code !== 'custom')
    return 'is required.';
  if (issue.code === 'invalid_type')
    return `must be ${TYPE_NAMES[issue.expected] ?? `a ${issue.expected}`}.`;
  if (issue.code === 'too_small')
    return issue.origin === 'number' ? 'is too small.' : 'must not be empty.';
  if (issue.code !== 'invalid_value') return `${issue.message}.`;
  const values = issue.values.map(String);
  return `must be ${values.length > 1 ? 'one of ' : ''}${values.join(', ')}.${values.length > 1 ? didYouMean(String(issue.input), values) : ''}`;
}

function explainIssues(
  issues: z.core.$ZodIssue[],
): { path: Path; message: string }[] {
  const meant = new Set<string>();
  const unknownKeys = issues.flatMap(issue =>
    (issue.code === 'unrecognized_keys'
      ? issue.keys.slice(0, MAX_MISTAKES)
      : []
    ).map(key => {
      const allowed = keysAllowedAt(issue.path);
      meant.add([...issue.path, nearest(key, allowed)].join('.'));
      return {
        path: [...issue.path, key],
        message: `Unknown key "${key}" in ${nameOf(issue.path)}.${didYouMean(key, allowed)}`,
      };
    }),
  );
  // A misspelt key is one mistake, though it also leaves the right key missing.
  const others = issues
    .filter(
      issue =>
        issue.code !== 'unrecognized_keys' &&
        !(issue.input === undefined && meant.has(issue.path.join('.'))),
    )
    .map(issue => ({
      path: issue.path,
      message: `${nameOf(issue.path)} ${describeIssue(issue)}`,
    }));
  return [...unknownKeys, ...others];
}

export function parseRegister(
  text: string,
  location: Location,
): { register?: ParsedRegister; mistakes: Problem[] } {
  const refuse = (line: number, message: string) => ({
    mistakes: [{ ...location, line, message }],
  });
  if (text.length > MAX_LENGTH)
    return refuse(1, 'The register is over the limit of 1 MB. Split it.');
  const { documents, errors, lineAt } = parseYaml(text, {
    uniqueKeys: true,
    keepTrees: true,
  });
  if (errors.length > 0) return refuse(errors[0].line, errors[0].message);
  // An empty file may be a truncated save, which must not lift every block.
  if (documents.length === 0)
    return refuse(
      1,
      'The register is empty. Write "version: 1", or delete the file.',
    );
  if (documents.length > 1)
    return refuse(
      documents[1].line,
      'The register must be a single YAML document.',
    );

  const [{ value, tree }] = documents;
  const lines = Object.fromEntries(indexLines(tree, lineAt));
  const { data, error } = registerSchema.safeParse(value, {
    reportInput: true,
  });
  if (error) {
    return {
      mistakes: explainIssues(error.issues.slice(0, MAX_MISTAKES)).map(
        ({ path, message }) => ({
          ...location,
          line: lineOf(lines, path),
          message,
        }),
      ),
    };
  }
  const entries = {
    apis: data.apis ?? [],
    defects: data.defects ?? [],
    narrowings: data.narrowings ?? [],
    proofs: data.proofs ?? [],
    ...(data.links && { links: data.links }),
    ...(data.cautions && { cautions: data.cautions }),
    ...(data.health && { health: data.health }),
    ...(data.setAside && { setAside: data.setAside }),
    ...(data.owners && { owners: data.owners }),
  };
  return { register: { location, entries, lines }, mistakes: [] };
}
