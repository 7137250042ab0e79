/** Reads a file as editors and shells really save it, and gives text with LF line ends. @public */
export function decodeText(bytes: Uint8Array): string {
  return decode(bytes)
    .replace(/^\uFEFF+/, '')
    .replace(/\r\n?/g, '\n');
}

function decode(bytes: Uint8Array): string {
  const wide = utf16Order(bytes);
  if (wide) return new TextDecoder(wide).decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}

function utf16Order([first, second]: Uint8Array): string | undefined {
  // Without a byte order mark, UTF-16 shows as a zero byte beside the first character.
  if ((first === 0xff && second === 0xfe) || (first > 0 && second === 0))
    return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second > 0))
    return 'utf-16be';
  return undefined;
}
