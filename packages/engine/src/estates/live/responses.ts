// Reads the bodies that an API server sends.
import { StringDecoder } from 'node:string_decoder';
import { JsonSplitter } from '../../util/json/JsonSplitter';
import {
  asList,
  asMapping,
  asMappings,
  asString,
  at,
  type Mapping,
} from '../../util/json/values';
import { yieldToEventLoop } from '../../util/runtime/timeSlices';
import { KubeError } from './errors';
import type { KubeResponse } from './transport';

/** How much of a page is parsed at a time. */
const CHUNK_LENGTH = 60_000;
/** The start of a list's first item, up to its first nested object. */
const FIRST_ITEM = /"items":\[(\{[^{]{1,400}\{)/;

export function parseJson(text: string): Mapping {
  try {
    // Trimming drops a byte order mark.
    return asMapping(JSON.parse(text.trimStart()));
  } catch {
    // The parser's own message quotes the response, which may hold a secret.
    throw new Error('The response is not JSON, or was cut off.');
  }
}

/** Every chunk except the last has at least `length` characters. */
async function* textChunks(
  body: KubeResponse['body'],
  length = 0,
): AsyncGenerator<string> {
  // Several times as quick as a TextDecoder that streams.
  const decoder = new StringDecoder();
  let text = '';
  for await (const chunk of body) {
    text += decoder.write(chunk);
    if (text.length < length) continue;
    yield text;
    text = '';
  }
  yield text + decoder.end();
}

export async function readText(body: KubeResponse['body']): Promise<string> {
  let text = '';
  for await (const chunk of textChunks(body)) text += chunk;
  return text;
}

/** Parses comma-separated JSON values. Undefined if the text is anything else. */
function parseRun(text: string): Mapping[] | undefined {
  try {
    return asList(JSON.parse(`[${text}]`)).map(asMapping);
  } catch {
    return undefined;
  }
}

/**
 * Passes on the items as they arrive, and returns the rest of the page. A whole page is megabytes,
 * and parsing it in one go would block the event loop.
 */
export async function readPage(
  body: KubeResponse['body'],
  onItems: (items: Mapping[]) => void,
): Promise<string> {
  const splitter = new JsonSplitter();
  let page = '';
  function split(part: string): void {
    const items: Mapping[] = [];
    for (const { type, text } of splitter.push(part)) {
      if (type === 'item') items.push(parseJson(text));
      else page += text;
    }
    if (items.length > 0) onItems(items);
  }

  // Splitting costs as much as parsing. A list's items all start with the same text, so their boundaries
  // can be guessed. If the guess is wrong, the text does not parse, and goes through the splitter.
  let boundary: string | undefined;
  for await (const chunk of textChunks(body, CHUNK_LENGTH)) {
    await yieldToEventLoop();
    boundary ??= `,${FIRST_ITEM.exec(chunk)?.[1] ?? '{'}`;
    const [first, last] = [
      chunk.indexOf(boundary),
      chunk.lastIndexOf(boundary),
    ];
    split(chunk.slice(0, first + 1));
    const run =
      first < last && splitter.isBetweenItems
        ? parseRun(chunk.slice(first + 1, last))
        : undefined;
    if (run) onItems(run);
    split(chunk.slice((run ? last : first) + 1));
  }
  return page + splitter.remainder;
}

export async function refusalOf({
  status,
  retryAfter,
  body,
}: KubeResponse): Promise<KubeError> {
  const text = (await readText(body).catch(() => '')).trim();
  let message = text;
  let fields: string[] = [];
  try {
    const parsed = parseJson(text);
    // A proxy in between, such as Backstage's, wraps its own errors in `error`.
    message =
      asString(parsed.message) ??
      asString(at(parsed, 'error', 'message')) ??
      '';
    fields = asMappings(at(parsed, 'details', 'causes')).flatMap(
      cause => asString(cause.field) ?? [],
    );
  } catch {
    // A 429, or a load balancer's error, is plain text.
  }
  return new KubeError(
    status,
    message || 'no message',
    Number(retryAfter) || undefined,
    fields,
  );
}

/** With a callback, because a generator at each layer would make promises for each line that live until the next. */
export async function readLines(
  body: KubeResponse['body'],
  onLine: (line: string) => void,
): Promise<void> {
  const decoder = new StringDecoder();
  let rest = '';
  for await (const chunk of body) {
    const lines = decoder.write(chunk).split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? '';
    for (const line of lines) if (line.trim() !== '') onLine(line);
  }
  rest += decoder.end();
  if (rest.trim() !== '') onLine(rest);
}
