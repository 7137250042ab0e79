import { isIP, isIPv4, isIPv6 } from 'node:net';

function isDate(text: string): boolean {
  const time = Date.parse(`${text}T00:00:00Z`);
  return (
    /^\d{4}-\d\d-\d\d$/.test(text) &&
    !Number.isNaN(time) &&
    new Date(time).toISOString().startsWith(text)
  );
}

function isCidr(text: string): boolean {
  const [, address = '', bits] = /^(.+)\/(\d{1,3})$/.exec(text) ?? [];
  return isIP(address) !== 0 && Number(bits) <= (isIPv4(address) ? 32 : 128);
}

/** The string formats that are checked here as Kubernetes checks them. */
export const FORMATS: Record<string, (text: string) => boolean> = {
  byte: text =>
    text.length > 0 &&
    text.length % 4 === 0 &&
    /^[A-Za-z0-9+/]*={0,2}$/.test(text),
  cidr: isCidr,
  date: isDate,
  'date-time': text =>
    isDate(text.slice(0, 10)) &&
    /^.{10}t(?:[01]\d|2[0-3])(?::[0-5]\d){2}(?:\.\d+)?(?:z|[+-]\d\d:\d\d)$/i.test(
      text,
    ),
  ipv4: isIPv4,
  ipv6: isIPv6,
  uuid: text => /^[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}$/i.test(text),
};

/** Formats that Kubernetes validates and we do not. Kubernetes ignores any format in neither list. */
export const UNCHECKED_FORMATS = new Set(
  'bsonobjectid uri email hostname mac uuid3 uuid4 uuid5 isbn isbn10 isbn13 creditcard ssn hexcolor rgbcolor duration datetime k8s-short-name k8s-long-name'.split(
    ' ',
  ),
);

export function isKnownFormat(format: unknown): boolean {
  return (
    Object.hasOwn(FORMATS, String(format)) ||
    UNCHECKED_FORMATS.has(String(format))
  );
}
