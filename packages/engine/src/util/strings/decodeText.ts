import {
  getBOMEncoding,
  legacyHookDecode,
} from '@exodus/bytes/encoding-lite.js';

export interface DecodedFile {
  text: string;
  /** Set if some bytes are not valid in the file's encoding. `line` is that of the first. */
  problem?: { line: number; message: string };
}

/**
 * Decodes UTF-8, or the UTF-16 that a byte order mark announces, to text with LF line ends. An
 * invalid byte becomes U+FFFD.
 *
 * @public
 */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes)
    .replace(/^\uFEFF+/, '')
    .replace(/\r\n?/g, '\n');
}

/**
 * As `decodeText`, and also reports invalid bytes.
 *
 * @throws Error for UTF-16 without a byte order mark, which would be read as garbage.
 */
export function decodeFile(bytes: Uint8Array): DecodedFile {
  const text = decodeText(bytes);
  if (/\0[^\0]\0/.test(text))
    throw new Error(
      'it has zero bytes between its characters, as in UTF-16 without a byte order mark. Save it as UTF-8.',
    );
  const offset = text.includes('\uFFFD') ? firstInvalidByte(bytes) : -1;
  if (offset < 0) return { text };
  const encoding = (getBOMEncoding(bytes) ?? 'utf-8').toUpperCase();
  return {
    text,
    problem: {
      line: decodeText(bytes.subarray(0, offset)).split('\n').length,
      message: `This line is not valid ${encoding}. The file was read with U+FFFD in place of its invalid bytes. Save it as UTF-8.`,
    },
  };
}

/** A valid file may hold U+FFFD too, so this re-encodes the text and finds the first byte that differs. */
function firstInvalidByte(bytes: Uint8Array): number {
  const marked = getBOMEncoding(bytes);
  const encoded = Buffer.from(
    (marked ? '\uFEFF' : '') + legacyHookDecode(bytes),
    marked?.startsWith('utf-16') ? 'utf16le' : 'utf8',
  );
  if (marked === 'utf-16be') encoded.swap16();
  return encoded.findIndex((byte, index) => byte !== bytes[index]);
}
