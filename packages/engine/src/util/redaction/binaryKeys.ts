// Recognises private keys by their first bytes, so that a truncated key is recognised too.

const [INTEGER, OCTETS, OID, SEQUENCE] = [0x02, 0x04, 0x06, 0x30];
// In hexadecimal: the password-based ciphers of PKCS#5 and PKCS#12, and PKCS#7's content types.
const PASSWORD_CIPHER = /^2a864886f70d01(?:05|0c01)/;
const CONTENT_TYPE = /^2a864886f70d0107/;
// A secret-key packet: its tag and length, version, creation time, algorithm, and size or curve.
const PGP_SECRET_KEY =
  /(?:94..|95....|c5(?:[0-9ab].|[cd]...))(?:04.{8}(?:(?:01|11)(?:04|08|0c|10)00|1[236]0[589a]2[ab])|06.{8}1[9abc]000000)/;

interface Element {
  start: number;
  end: number;
}

/** Where the content of the ASN.1 element at `at` lies, if it has this tag. */
function element(bytes: Buffer, at: number, tag: number): Element | undefined {
  if (bytes[at] !== tag) return undefined;
  const first = bytes[at + 1];
  const extra = Math.max(first - 0x80, 0);
  const start = at + 2 + extra;
  if (!(extra <= 3 && start <= bytes.length)) return undefined;
  const length = extra > 0 ? bytes.readUIntBE(at + 2, extra) : first % 0x80;
  return { start, end: start + length };
}

const sizeOf = (found?: Element) => (found ? found.end - found.start : 0);

/** The OID that opens the sequence at `at`, and where that sequence ends. */
function identified(bytes: Buffer, at: number) {
  const sequence = element(bytes, at, SEQUENCE);
  const oid = sequence && element(bytes, sequence.start, OID);
  return oid && sizeOf(oid) <= 16
    ? { oid: bytes.toString('hex', oid.start, oid.end), end: sequence.end }
    : undefined;
}

function isDerKeyAt(bytes: Buffer, at: number): boolean {
  const key = element(bytes, at, SEQUENCE);
  if (!key) return false;
  const version = element(bytes, key.start, INTEGER);
  const algorithm = identified(bytes, version?.end ?? key.start);
  // A public key or a certificate has a bit string or a name here.
  const wrapsKey = algorithm && element(bytes, algorithm.end, OCTETS);
  // Encrypted PKCS#8.
  if (!version) return !!wrapsKey && PASSWORD_CIPHER.test(algorithm.oid);
  if (sizeOf(version) !== 1) return false;
  const number = bytes[version.start];
  // PKCS#12.
  if (number === 3) return CONTENT_TYPE.test(algorithm?.oid ?? '');
  if (number > 1) return false;
  // PKCS#8, or the modulus of PKCS#1 and DSA.
  if (wrapsKey || sizeOf(element(bytes, version.end, INTEGER)) >= 64)
    return true;
  // SEC1, whose scalar is as long as its curve needs.
  const scalar = sizeOf(element(bytes, version.end, OCTETS));
  return number === 1 && scalar >= 14 && scalar <= 72;
}

/** Whether a PKCS#1, PKCS#8, PKCS#12 or SEC1 private key starts anywhere in the bytes. */
export function holdsDerKey(bytes: Buffer): boolean {
  for (let at = 0; at < bytes.length; at++)
    if (bytes[at] === SEQUENCE && isDerKeyAt(bytes, at)) return true;
  return false;
}

/** Whether the bytes hold a DER, OpenSSH or PGP private key. */
export function holdsBinaryKey(bytes: Buffer): boolean {
  return (
    holdsDerKey(bytes) ||
    bytes.includes('openssh-key-v1') ||
    PGP_SECRET_KEY.test(bytes.toString('hex'))
  );
}
