// kubectl's parser accepts some text that the YAML specification does not, and real manifests rely on it.
import { CST, Lexer } from 'yaml';

/** The library's lexer has no option for this, so two of its private members are used. */
interface Indentation {
  /** The least indentation of a line that continues the current value. */
  indentNext: number;
  parseQuotedScalar(): Generator<string, unknown>;
}

/** Reads a lexeme as kubectl does, in lexemes of the same total length, so that offsets stay right. */
function respelt(lexeme: string, isInFlow: boolean): string[] {
  if (isInFlow && lexeme === '-') return [CST.SCALAR, lexeme];
  // An alias's name ends before a colon.
  if (/^\*[\w-]+:$/.test(lexeme)) return [lexeme.slice(0, -1), ':'];
  if (!lexeme.startsWith('"')) return [lexeme];
  const quoted = lexeme.replace(/\\[^]/g, pair =>
    pair === "\\'" ? "'" : pair,
  );
  const padding = ' '.repeat(lexeme.length - quoted.length);
  return padding ? [quoted, padding] : [quoted];
}

/** As `Lexer.lex`, but the lines of quoted text and of `[…]` and `{…}` may have any indentation, and `[-]` holds text. */
export function* looseLexemes(text: string): Generator<string> {
  const lexer = new Lexer();
  const state = lexer as unknown as Indentation;
  const { parseQuotedScalar } = state;
  state.parseQuotedScalar = function* anyIndentation() {
    const { indentNext } = state;
    state.indentNext = 0;
    const next = yield* parseQuotedScalar.call(state);
    state.indentNext = indentNext;
    return next;
  };

  let [depth, outerIndent, isText] = [0, 0, false];
  for (const lexeme of lexer.lex(text)) {
    if (isText) {
      isText = false;
      // The lexer finds an empty text between a dash and a comma.
      if (lexeme || depth === 0) yield* [CST.SCALAR, lexeme];
      continue;
    }
    isText = lexeme === CST.SCALAR;
    if (isText) continue;
    if ((lexeme === '[' || lexeme === '{') && depth++ === 0)
      [outerIndent, state.indentNext] = [state.indentNext, 0];
    if ((lexeme === ']' || lexeme === '}') && depth > 0 && --depth === 0)
      state.indentNext = outerIndent;
    if (lexeme === CST.FLOW_END) depth = 0;
    yield* respelt(lexeme, depth > 0);
  }
}
