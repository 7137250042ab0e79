/** PostgreSQL refuses a NUL in text, and half of a surrogate pair in JSON. Each becomes U+FFFD. */
export function storableText(text: string): string {
  return text.replace(/[\0\p{Surrogate}]/gu, '\ufffd');
}
