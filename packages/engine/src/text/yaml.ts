import {
  LineCounter,
  parseAllDocuments,
  type Document,
  type DocumentOptions,
  type SchemaOptions,
} from 'yaml';
import { errorMessage } from './values';

export interface YamlDocument {
  value: unknown;
  line: number;
  document: Document;
}

export interface YamlError {
  line: number;
  message: string;
}

export interface ParsedYaml {
  documents: YamlDocument[];
  errors: YamlError[];
  lineAt(offset: number): number;
}

/** Bounds what aliases may expand to, against a file built to exhaust memory. */
const MAX_ALIAS_COUNT = 1000;

/** kubectl reads YAML 1.1, where `no` is false and `010` is 8, but leaves dates and times as text. */
const KUBECTL_SCALARS: DocumentOptions & SchemaOptions = {
  version: '1.1',
  customTags: tags =>
    tags.filter(
      tag =>
        typeof tag === 'string' ||
        !(tag.tag.endsWith(':timestamp') || tag.format === 'TIME'),
    ),
};

/** Parses every document that can be parsed. Errors never quote the file, which may hold a secret. */
export function parseYaml(
  text: string,
  options: { uniqueKeys?: boolean; asKubectl?: boolean } = {},
): ParsedYaml {
  const lines = new LineCounter();
  const lineAt = (offset: number) => lines.linePos(offset).line;
  const parsed: ParsedYaml = { documents: [], errors: [], lineAt };
  const all = parseAllDocuments(text, {
    lineCounter: lines,
    prettyErrors: false,
    logLevel: 'error',
    merge: true,
    ...(options.asKubectl && KUBECTL_SCALARS),
    // Kubernetes' own tools take the last of two equal keys.
    uniqueKeys: options.uniqueKeys ?? false,
  });
  for (const document of all) {
    const line = lineAt(document.contents?.range[0] ?? document.range[0]);
    const [error] = document.errors;
    if (error) {
      parsed.errors.push({
        line: lineAt(error.pos[0]),
        message: error.message.replace(/: ".*/s, ''),
      });
      continue;
    }
    try {
      const value: unknown = document.toJS({ maxAliasCount: MAX_ALIAS_COUNT });
      // An alias inside its own anchor makes a value that nothing could walk to its end.
      if (text.includes('*')) JSON.stringify(value);
      if (value !== null) parsed.documents.push({ value, line, document });
    } catch (cause) {
      parsed.errors.push({ line, message: errorMessage(cause).split('\n')[0] });
    }
  }
  return parsed;
}
