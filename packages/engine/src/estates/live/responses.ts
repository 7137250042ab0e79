// Reads the bodies that an API server sends.
import { JsonSplitter } from '../../json/JsonSplitter';
import {
  asMapping,
  asMappings,
  asString,
  at,
  type Mapping,
} from '../../json/values';
import { yieldToEventLoop } from '../../runtime/timeSlices';
import { KubeError } from './errors';
import type { KubeResponse } from './transport';

export function parseJson(text: string): Mapping {
  try {
    return asMapping(JSON.parse(text));
  } catch {
    // The parser's own message quotes the response, which may hold a secret.
    throw new Error('The response is not JSON, or was cut off.');
  }
}

async function* textChunks(body: KubeResponse['body']): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  for await (const chunk of body) yield decoder.decode(chunk, { stream: true });
  yield decoder.decode();
}

export async function readText(body: KubeResponse['body']): Promise<string> {
  let text = '';
  for await (const chunk of textChunks(body)) text += chunk;
  return text;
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
  for await (const chunk of textChunks(body)) {
    await yieldToEventLoop();
    const items: Mapping[] = [];
    for (const { type, text } of splitter.push(chunk)) {
      if (type === 'item') items.push(parseJson(text));
      else page += text;
    }
    if (items.length > 0) onItems(items);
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

export async function* linesOf(
  body: KubeResponse['body'],
): AsyncGenerator<string> {
  let rest = '';
  for await (const chunk of textChunks(body)) {
    const lines = chunk.split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? '';
    yield* lines.filter(line => line.trim() !== '');
  }
  if (rest.trim() !== '') yield rest;
}
