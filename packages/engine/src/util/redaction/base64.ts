// Finds base64 in text, however it was wrapped on its way there.

const LINE_BREAK = String.raw`(?:[\r\n]|\\{1,8}[nr]){1,2}[ \t]{0,40}`;
// After a space, a short last line must not be a word of the sentence that goes on.
const LAST_LINE = String.raw`[A-Za-z0-9+/]{2,15}(?==)|(?=[A-Za-z0-9+/][a-z]{0,14}[A-Z0-9+/])[A-Za-z0-9+/]{4,15}`;
const RUN = new RegExp(
  String.raw`[\w+/-]{16,}(?:${LINE_BREAK}(?:[\w+/-]{4,}|[\w+/-]{2,3}(?==))| {1,40}(?:[\w+/-]{16,}|${LAST_LINE}))*={0,2}`,
  'g',
);
const SHORTEST = 40;

/** Replaces each run for which `change` gives a text. It is given the run without its line breaks. */
export function replaceBase64(
  text: string,
  change: (joined: string) => string | undefined,
): string {
  return text.replace(RUN, run =>
    // Most long runs are names and digests, which are in lower case.
    run.length >= SHORTEST && /[A-Z]/.test(run)
      ? (change(run.replace(/\s|\\+[nr]/g, '')) ?? run)
      : run,
  );
}

/** Text may be glued to the front of a run, so each of base64's four alignments is read. */
export const decodings = (joined: string): Buffer[] =>
  [0, 1, 2, 3].map(offset => Buffer.from(joined.slice(offset), 'base64'));
