import { LimitError } from '../util/json/limits';
import { mapStrings } from '../util/json/values';
import {
  parseYaml,
  type ParsedYaml,
} from 'backstage-plugin-api-readiness-common/internal';

const EXPRESSION = /\{\{(?:[^{}\n]|\{(?!\{)|\}(?!\})){0,500}\}\}/g;
const CONTROL = /^\{\{-?\s*(?:if|else|end|range|with|define|\/\*|\$\w+\s*:?=)/;
const MAX_LINES = 1_000_000;
const STAND_IN = /helmexpression(\d+)x/g;

/**
 * Parses YAML whose values may be Helm expressions, and keeps those as text.
 * `templateLine` is set when the file only becomes YAML once it is rendered.
 */
export function parseHelmYaml(
  text: string,
): ParsedYaml & { templateLine?: number } {
  if (!text.includes('{{')) return parseYaml(text);

  const written = text.split('\n', MAX_LINES + 1);
  if (written.length > MAX_LINES)
    throw new LimitError('It is over the limit of 1,000,000 lines');

  const expressions: string[] = [];
  let previous = '';
  let firstAction: number | undefined;
  let hasTopLevelAction = false;
  const lines = written.map((line, index) => {
    const content = line.trim();
    const isAlone =
      content.startsWith('{{') && content.replace(EXPRESSION, '').trim() === '';
    const isAction =
      isAlone && (CONTROL.test(content) || !previous.endsWith(':'));
    if (content) previous = content;
    if (!isAction)
      return line.replace(
        EXPRESSION,
        found => `helmexpression${expressions.push(found) - 1}x`,
      );
    firstAction ??= index + 1;
    hasTopLevelAction ||= line.startsWith('{{');
    return line;
  });

  // A template action inside a block string belongs to a Composition's own template, and is valid YAML.
  const parsed = parseYaml(lines.join('\n'));
  if (firstAction && (hasTopLevelAction || parsed.errors.length > 0)) {
    const errorLines = lines.slice(
      Math.max(0, (parsed.errors[0]?.line ?? 1) - 2),
      (parsed.errors[0]?.line ?? 0) + 1,
    );
    if (
      hasTopLevelAction ||
      errorLines.some(line => line.trim().startsWith('{{'))
    ) {
      return {
        ...parsed,
        documents: [],
        errors: [],
        templateLine: firstAction,
      };
    }
  }
  if (expressions.length === 0) return parsed;
  const restore = (value: string) =>
    value.replace(STAND_IN, (found, index) => expressions[+index] ?? found);
  return {
    ...parsed,
    documents: parsed.documents.map(d => ({
      ...d,
      value: mapStrings(d.value, restore),
    })),
  };
}
