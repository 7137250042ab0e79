import type { Command } from '../types';
import { isIntact } from './echo';

// The Azure and AWS tools read a file in place of a value that starts like this.
const FILE_REFERENCE = /^(?:@|(?:fileb?|https?):\/\/)|=@/i;

function quote(value: string): string {
  return /^[\w/][\w@%+=:,./-]*$/.test(value)
    ? value
    : `'${value.replaceAll("'", `'\\''`)}'`;
}

/** The value, or a placeholder for the reader to fill in. */
export function known(value: string | undefined, placeholder: string): string {
  return value && isIntact(value) && !FILE_REFERENCE.test(value)
    ? value
    : `<${placeholder}>`;
}

/**
 * A template tag that quotes each value for a POSIX shell, and leaves the command out if one would
 * be read as an option. A list holds flags, each as `--name` or `--name=value`.
 */
export function check(
  purpose: string,
): (
  literals: TemplateStringsArray,
  ...values: (string | string[])[]
) => Command | undefined {
  return (literals, ...values) => {
    const makesOption = values.some(
      (value, index) =>
        typeof value === 'string' &&
        value.startsWith('-') &&
        literals[index].endsWith(' '),
    );
    if (makesOption) return undefined;
    const words = values.map(value =>
      typeof value === 'string' ? quote(value) : value.map(quoteFlag).join(' '),
    );
    return { purpose, command: String.raw(literals, ...words).trim() };
  };
}

function quoteFlag(flag: string): string {
  const [, name = '', value] = /^(--[a-z-]+(?:=|$))?(.*)$/s.exec(flag) ?? [];
  return name && !value ? name : name + quote(value);
}
