// Turns what people wrote into a summary, or finds that it says nothing.
import { asSentence, sentencesOf, shorten } from '../../util/strings/phrases';
import { keyOf, wordsOf } from '../links/words';

const MAX_LENGTH = 240;

/** What generators write, and what people leave for later. */
const BOILERPLATE = [
  /^\S+ is the schema for the .{1,100} api\.?$/i,
  /^(?:an? |the )?\S* ?(?:spec|specification) (?:defines|describes|represents|is|of) the desired (?:state|behaviou?r)(?: (?:of|for)(?: \S+){1,3})?$/i,
  /^(?:tbd|todo|wip|fixme|coming soon|work in progress|lorem ipsum)\b/i,
  /^(?:insert|add|put|edit) .{0,40}(?:here|fields|this file)\b/i,
  /^(?:see|more info|for more|please (?:see|refer)|copyright|licensed|https?:)/i,
  /\{\{|\$\{|^\+\w+[:=]/,
];

/** Words that are true of any API. */
const EMPTY_WORDS = new Set(
  `a an the this is of for and to api composition composite configuration crossplane custom definition package
  resource schema spec specification parameter xrd xr crd claim kubernetes readme`.split(
    /\s+/,
  ),
);

/** Whether a text has words besides the API's own name. */
function saysMore(text: string, kind: string): boolean {
  const name = kind.toLowerCase();
  const isOwn = (word: string) =>
    EMPTY_WORDS.has(word) || name.includes(word.replace(/^x/, ''));
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.some(word => !isOwn(word) && !isOwn(keyOf([word])));
}

/** The first sentences that say something about a kind, on one line. */
export function summaryIn(
  text: string | undefined,
  kind: string,
): string | undefined {
  const sentences = (text ?? '')
    .slice(0, 4000)
    // Generated comments put sentences on lines of their own, without full stops.
    .split(/\n\s*\n|(?<=\bAPI)\s*\n/)
    .flatMap(sentencesOf)
    .filter(
      sentence =>
        /\p{L}/u.test(sentence) &&
        !BOILERPLATE.some(pattern => pattern.test(sentence)),
    );
  if (!sentences.some(sentence => saysMore(sentence, kind))) return undefined;
  let summary = sentences[0];
  for (const sentence of sentences.slice(1)) {
    if (summary.length + sentence.length >= MAX_LENGTH) break;
    summary = `${asSentence(summary)} ${sentence}`;
  }
  return shorten(summary, MAX_LENGTH);
}

/** `PGCluster` is "PG Cluster", and `PostgreSQLUser` is "PostgreSQL User". */
export const kindInWords = (kind: string): string =>
  kind.replace(
    /(?<=[a-z\d])(?=[A-Z])(?!SQL|QL|DB|Db|MQ|Hub|Lab(?![a-z]))|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})/g,
    ' ',
  );

/** A README's heading as a title, if it is a fuller name for the kind. */
export function titleIn(
  heading: string | undefined,
  kind: string,
): string | undefined {
  const words = (heading ?? '')
    .replaceAll('`', '')
    .split(/\s+/)
    .filter(word => word && !EMPTY_WORDS.has(keyOf([word.toLowerCase()])));
  const own = wordsOf(kind);
  const isName =
    words.length >= own.length &&
    words.length <= 4 &&
    words.every(word => /^[A-Z][A-Za-z\d]*$/.test(word)) &&
    words.at(-1)?.toLowerCase() === own.at(-1);
  return isName ? words.join(' ') : undefined;
}
