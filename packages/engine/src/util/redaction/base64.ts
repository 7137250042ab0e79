// Finds base64 in text, however its lines are wrapped or escaped.
import { LABEL_ENDINGS } from './values';

const LINE_BREAK = String.raw`(?:[\r\n]|\\{1,8}[nr]){1,2}[ \t]{0,40}`;
// A short last line after a space must not look like the next word of a sentence.
const LAST_LINE = String.raw`[A-Za-z0-9+/]{2,15}(?==)|(?=[A-Za-z0-9+/][a-z]{0,14}[A-Z0-9+/])[A-Za-z0-9+/]{4,15}`;
const RUN = new RegExp(
  String.raw`[\w+/-]{16,}(?:${LINE_BREAK}(?:[\w+/-]{4,}|[\w+/-]{2,3}(?==))| {1,40}(?:[\w+/-]{16,}|${LAST_LINE}))*={0,2}`,
  'g',
);
const SHORTEST = 40;
/** A label such as `password=` looks like a last line. Without it, its value would not be recognised. */
const NEXT_LABEL = new RegExp(
  String.raw`(?:${LINE_BREAK}| )[a-z_-]{0,24}(?:${LABEL_ENDINGS})=?$`,
  'i',
);

/** Replaces each run of base64 for which `change` returns text. `change` gets the run without its line breaks. */
export function replaceBase64(
  text: string,
  change: (joined: string) => string | undefined,
): string {
  return text.replace(RUN, run => {
    // Most long runs are names and digests, which are in lower case.
    if (run.length < SHORTEST || !/[A-Z]/.test(run)) return run;
    const changed = change(run.replace(/\s|\\+[nr]/g, ''));
    if (changed === undefined) return run;
    return changed + (NEXT_LABEL.exec(run.slice(-100))?.[0] ?? '');
  });
}

/** Other text may be joined to the start of a run, so all four alignments are decoded. */
export const decodings = (joined: string): Buffer[] =>
  [0, 1, 2, 3].map(offset => Buffer.from(joined.slice(offset), 'base64'));
