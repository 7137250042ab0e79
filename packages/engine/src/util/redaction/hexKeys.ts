// A private key's DER in hexadecimal: plain, in lines, or with colons or spaces between its bytes.
import { holdsDerKey } from './binaryKeys';
import { MARK } from './mark';

const SEPARATOR = String.raw`[\s:]|\\{1,8}[nr]`;
const RUN = new RegExp(
  String.raw`(?:[\da-f]{2}(?:${SEPARATOR}){0,40}){23,}[\da-f]{1,2}`,
  'gi',
);
const SEPARATORS = new RegExp(SEPARATOR, 'g');

export function redactHexKeys(text: string): string {
  return text.replace(RUN, run => {
    const digits = run.replace(SEPARATORS, '');
    // A stray hex digit may precede the key, so both alignments are tried.
    const isKey = [digits, digits.slice(1)].some(aligned =>
      holdsDerKey(Buffer.from(aligned, 'hex')),
    );
    return isKey ? MARK : run;
  });
}
