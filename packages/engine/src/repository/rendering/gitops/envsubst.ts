// Flux's post-build substitution.
import { dump } from 'js-yaml';
import picomatch from 'picomatch';
import { at } from '../../../util/json/values';
import { mappingsIn } from '../Tree';

const SWITCH = 'kustomize.toolkit.fluxcd.io/substitute';
/** An escaped dollar, or a variable whose argument may hold one more level of variables. */
const EXPRESSION =
  /\$\$|\$\{(#?)([A-Za-z_]\w*)(?:(:[-=?+]?|=|\^\^?|,,?|##?|%%?|\/[/#%]?)((?:\$\{[^{}\n]{0,200}\}|\$(?!\{)|[^$}\n]){0,500}))?\}/g;
/** Flux reads `:?` and `:+` as defaults too, unlike a shell. */
const DEFAULTS = ['=', ':=', ':-', ':?', ':+'];
const MAX_WILDCARDS = 2;

export interface Variables {
  values: Map<string, string>;
  /** True if a Secret, or a ConfigMap that Git does not hold, may set more. */
  hasUnknown: boolean;
}

type Operator = (value: string, argument: string) => string | undefined;

const trim =
  (side: 'start' | 'end', isLongest: boolean): Operator =>
  (value, pattern) => {
    if (pattern === '') return value;
    if (pattern.split('*').length > MAX_WILDCARDS + 1) return undefined;
    // A wildcard matches a slash too.
    const flat = (text: string) => text.replaceAll('/', '\u0001');
    const matches = picomatch(flat(pattern), {
      dot: true,
      noext: true,
      nobrace: true,
      nonegate: true,
    });
    const sizes = Array.from(value, (_, index) => index + 1);
    const size = (isLongest ? sizes.toReversed() : sizes).find(n =>
      matches(flat(side === 'start' ? value.slice(0, n) : value.slice(-n))),
    );
    if (!size) return value;
    return side === 'start' ? value.slice(size) : value.slice(0, -size);
  };

const replace =
  (edit: (value: string, old: string, by: string) => string): Operator =>
  (value, argument) => {
    const [old, ...by] = argument.split(/(?<!\\)\//);
    const plain = (text: string) => text.replace(/\\([/\\])/g, '$1');
    return edit(value, plain(old), plain(by.join('/')));
  };

const OPERATORS: Record<string, Operator> = {
  '^': value => value.charAt(0).toUpperCase() + value.slice(1),
  '^^': value => value.toUpperCase(),
  ',': value => value.charAt(0).toLowerCase() + value.slice(1),
  ',,': value => value.toLowerCase(),
  '#': trim('start', false),
  '##': trim('start', true),
  '%': trim('end', false),
  '%%': trim('end', true),
  '/': replace((value, old, by) => value.replace(old, () => by)),
  '//': replace((value, old, by) => value.replaceAll(old, () => by)),
  '/#': replace((value, old, by) =>
    value.startsWith(old) ? by + value.slice(old.length) : value,
  ),
  '/%': replace((value, old, by) =>
    value.endsWith(old)
      ? value.slice(0, value.length - old.length) + by
      : value,
  ),
  ':': (value, argument) => {
    if (!/^-?\d+(?::\d+)?$/.test(argument)) return value;
    const [start, length] = argument.split(':').map(Number);
    return value.slice(start).slice(0, length);
  },
};

/**
 * An expression whose value is not known stays as it is written, and is added to `unresolved`.
 * That includes a variable that nothing sets, which older releases of Flux leave empty and newer ones refuse.
 */
export function envsubst(
  text: string,
  variables: Variables,
  unresolved = new Set<string>(),
): string {
  function evaluate(name: string, operator?: string, written = '') {
    const value = variables.values.get(name);
    const isDefault = DEFAULTS.includes(operator ?? '');
    if (value === undefined && (variables.hasUnknown || !isDefault))
      return undefined;
    if (!operator || (isDefault && value)) return value;
    const inner = new Set<string>();
    const argument = envsubst(written, variables, inner);
    if (inner.size > 0) return undefined;
    return isDefault ? argument : OPERATORS[operator](value ?? '', argument);
  }
  return text.replace(EXPRESSION, (found, count, name, operator, argument) => {
    if (!name) return '$';
    const value = evaluate(name, operator, argument);
    if (value === undefined) unresolved.add(found);
    return value !== undefined && count ? `${value.length}` : (value ?? found);
  });
}

/** Flux writes each object anew first. So quotes around a variable are lost, and its value may become a number. */
export function substitute(
  document: string,
  variables: Variables | undefined,
  unresolved?: Set<string>,
): string {
  if (!variables || !/\$[{$]/.test(document)) return document;
  try {
    return mappingsIn(document)
      .map(object => {
        const text = dump(object, { lineWidth: -1, noRefs: true });
        const isOff = ['labels', 'annotations'].some(
          field => at(object, 'metadata', field, SWITCH) === 'disabled',
        );
        return isOff ? text : envsubst(text, variables, unresolved);
      })
      .join('---\n');
  } catch {
    // Reading the file reports its mistake.
    return document;
  }
}
