import { LineCounter, parseAllDocuments, type Document } from 'yaml';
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

/** Parses every document that can be parsed. Errors never quote the file, which may hold a secret. */
export function parseYaml(
  text: string,
  options: { uniqueKeys?: boolean } = {},
): ParsedYaml {
  const lines = new LineCounter();
  const lineAt = (offset: number) => lines.linePos(offset).line;
  const parsed: ParsedYaml = { documents: [], errors: [], lineAt };
  const all = parseAllDocuments(text, {
    lineCounter: lines,
    prettyErrors: false,
    logLevel: 'error',
    merge: true,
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
