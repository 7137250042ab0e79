import { isError } from '@backstage/errors';
import {
  Composer,
  Lexer,
  LineCounter,
  Parser,
  CST,
  type Document,
  type YAMLError,
} from 'yaml';
import { KUBECTL_SCALARS } from './kubectl';
import { MAX_DEPTH, MAX_EXPANSION, TOO_DEEP } from './limits';
import { looseLexemes } from './looseLexemes';
import { resolveTree, YamlFault } from './resolveTree';

export interface YamlDocument {
  value: unknown;
  line: number;
  /** The syntax tree, if `keepTrees` is set. */
  tree?: Document['contents'];
}

export interface YamlError {
  line: number;
  /** A sentence for the file's author. */
  message: string;
}

export interface ParsedYaml {
  documents: YamlDocument[];
  errors: YamlError[];
  lineAt(offset: number): number;
}

/** The library holds some hundreds of bytes for each token of a document. */
const MAX_TOKENS = 750_000;
const MAX_FILE_TOKENS = 5_000_000;
const MAX_DOCUMENTS = 20_000;
const MAX_ERRORS = 100;
const NOT_VALID = 'Not valid YAML';

type Lex = (text: string) => Iterable<string>;
const strictLexemes: Lex = text => new Lexer().lex(text);

/** kubectl needs no space before a comment. */
const isFault = ({ message }: Error) =>
  !message.startsWith('Comments must be separated');

/** The library reports an unclosed quote where the text ends, and not where it opens. */
function offsetOf({ message, pos: [offset] }: YAMLError, text: string): number {
  const [, quote] = /^Missing closing (["'])quote/.exec(message) ?? [];
  return quote ? Math.max(0, text.lastIndexOf(quote, offset - 1)) : offset;
}

/** Counts tokens with the lexer alone, which is much cheaper than parsing and keeps nothing in memory. */
function exceededLimit(lexemes: Iterable<string>): string | undefined {
  let [inFile, inDocument, documents] = [0, 0, 0];
  for (const lexeme of lexemes) {
    if (lexeme === '---' || lexeme === CST.DOCUMENT) {
      if (inDocument > 2 && ++documents > MAX_DOCUMENTS)
        return 'It is over the limit of 20,000 documents';
      inDocument = 0;
    }
    if (++inDocument > MAX_TOKENS)
      return 'A document is over the limit of 750,000 tokens';
    if (++inFile > MAX_FILE_TOKENS)
      return 'It is over the limit of 5,000,000 tokens';
  }
  return undefined;
}

/** Feeds the parser by hand, to stop at a limit before the memory is spent. */
function* tokensOf(
  text: string,
  lex: Lex,
  lines: LineCounter,
): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  const excess = text.length > MAX_DOCUMENTS && exceededLimit(lex(text));
  if (excess) throw new YamlFault(excess, 0, true);
  let errorTokens = 0;
  for (const lexeme of lex(text)) {
    for (const token of parser.next(lexeme)) {
      if (token.type === 'error' && ++errorTokens > MAX_ERRORS)
        throw new YamlFault(token.message, token.offset);
      yield token;
    }
    // The stack also holds the document and a scalar.
    if (parser.stack.length > MAX_DEPTH + 2)
      throw new YamlFault(TOO_DEEP, parser.offset, true);
  }
  yield* parser.end();
}

/** The library makes an Error for each unexpected token, and their stack traces are most of the cost. */
function withoutStackTraces(work: () => void): void {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    work();
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

interface YamlOptions {
  /** Reject duplicate keys. By default the last one wins, as in Kubernetes' own tools. */
  uniqueKeys?: boolean;
  asKubectl?: boolean;
  keepTrees?: boolean;
}

function parseWith(text: string, lex: Lex, options: YamlOptions): ParsedYaml {
  const lines = new LineCounter();
  const lineAt = (offset: number) => lines.linePos(offset).line;
  const parsed: ParsedYaml = { documents: [], errors: [], lineAt };
  const expansion = { left: MAX_EXPANSION };
  const composer = new Composer({
    logLevel: 'error',
    merge: true,
    uniqueKeys: false,
    ...(options.asKubectl && KUBECTL_SCALARS),
  });

  function report(cause: unknown, start: number): void {
    const fault = cause instanceof YamlFault ? cause : undefined;
    const [reason] = (isError(cause) ? cause.message : String(cause)).split(
      /\n|: \S/,
    );
    if (parsed.errors.length < MAX_ERRORS)
      parsed.errors.push({
        line: lineAt(fault?.offset ?? start),
        message: fault?.isLimit ? `${reason}.` : `${NOT_VALID}: ${reason}`,
      });
  }

  function add(document: Document.Parsed): void {
    const { contents, errors, range } = document;
    const start = contents?.range[0] ?? range[0];
    try {
      const error = errors.find(isFault);
      if (error) throw new YamlFault(error.message, offsetOf(error, text));
      resolveTree(contents, expansion, options.uniqueKeys ?? false);
      const value: unknown = document.toJS();
      const tree = options.keepTrees ? contents : undefined;
      if (value !== null)
        parsed.documents.push({ value, line: lineAt(start), tree });
    } catch (cause) {
      report(cause, start);
    }
  }

  withoutStackTraces(() => {
    try {
      for (const token of tokensOf(text, lex, lines))
        for (const document of composer.next(token)) add(document);
    } catch (cause) {
      report(cause, 0);
    }
    for (const document of composer.end()) add(document);
  });
  return parsed;
}

/** Parses every document that can be parsed. Errors never quote the file, which may hold a secret. */
export function parseYaml(text: string, options: YamlOptions = {}): ParsedYaml {
  // The strict reading comes first, since it puts an unclosed quote or bracket on the right line.
  const strict = parseWith(text, strictLexemes, options);
  if (!strict.errors.some(({ message }) => message.startsWith(NOT_VALID)))
    return strict;
  const loose = parseWith(text, looseLexemes, options);
  const gainsDocuments = loose.documents.length > strict.documents.length;
  return gainsDocuments ? loose : strict;
}

/** The first document's syntax tree, with its aliases and source tokens, for a text that `parseYaml` accepts. */
export function parseTree(
  text: string,
  version: '1.1' | '1.2',
): Document.Parsed['contents'] {
  const [document] = new Composer({
    keepSourceTokens: true,
    merge: true,
    uniqueKeys: false,
    version,
  }).compose(tokensOf(text, looseLexemes, new LineCounter()), true);
  return document.contents;
}
