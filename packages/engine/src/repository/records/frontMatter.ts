import { LimitError } from '../../util/json/limits';
import {
  asList,
  asMapping,
  isMapping,
  type Mapping,
} from '../../util/json/values';
import { parseYaml } from 'backstage-plugin-api-readiness-common/internal';

export interface FrontMatter {
  /** The field as text. Keys are matched whatever their case. */
  text(key: string): string | undefined;
  list(key: string): string[];
}

export interface SplitFile {
  frontMatter: FrontMatter;
  body: string;
  /** The number of lines before the body. */
  bodyLine: number;
  unclosed: boolean;
}

const MAX_LENGTH = 64 * 1024;

/**
 * People write `assignee: @me` and `title: Fix: this`, which are not YAML.
 * Each field is then parsed alone, and taken as plain text if it has to be.
 */
function parseFields(source: string): Mapping {
  if (source.length > MAX_LENGTH)
    throw new LimitError('Its front matter is over the limit of 64 KB');
  const whole = parseYaml(source);
  if (whole.errors.length === 0) return asMapping(whole.documents[0]?.value);
  const fields = source.split(/\n(?=[\w-]+:)/).map(field => {
    const value = parseYaml(field).documents[0]?.value;
    if (isMapping(value)) return value;
    const [, key = '', rest = ''] = /^([\w-]+):(.*)/.exec(field) ?? [];
    return { [key]: rest.trim() };
  });
  return Object.assign({}, ...fields);
}

function toText(value: unknown): string | undefined {
  // `status: {proposed}` has a template's leftover braces, which YAML reads as a map.
  if (isMapping(value)) return Object.keys(value).join(', ') || undefined;
  if (Array.isArray(value)) return toText(value[0]);
  return value === null || value === undefined
    ? undefined
    : String(value).trim() || undefined;
}

export function splitFrontMatter(text: string): SplitFile {
  const lines = text.split('\n');
  const start = lines.findIndex(line => line.trim() !== '');
  const isOpened = lines[start]?.trimEnd() === '---';
  const end = isOpened
    ? lines.findIndex(
        (line, i) => i > start && /^(?:---|\.\.\.)$/.test(line.trimEnd()),
      )
    : -1;
  const parsed =
    end < 0
      ? {}
      : parseFields(
          lines
            .slice(start + 1, end)
            .join('\n')
            .replaceAll('\u00a0', ' '),
        );
  const fields = new Map(
    Object.entries(parsed).map(([key, value]) => [key.toLowerCase(), value]),
  );
  return {
    frontMatter: {
      text: key => toText(fields.get(key)),
      list(key) {
        const value = fields.get(key);
        const items =
          typeof value === 'string'
            ? value.replace(/^\[|\]$/g, '').split(',')
            : asList(value);
        // `- api: Bucket`, with a space, is a map to YAML.
        return items.flatMap(item =>
          isMapping(item)
            ? Object.entries(item).map(pair => pair.join(':'))
            : (toText(item) ?? []),
        );
      },
    },
    body: lines.slice(end + 1).join('\n'),
    bodyLine: end + 1,
    unclosed: isOpened && end < 0,
  };
}
