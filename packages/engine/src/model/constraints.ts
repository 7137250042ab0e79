// Version constraints as Crossplane reads them, which is with Go's Masterminds/semver. npm's ranges differ in their
// separators, in `!=`, and in which prereleases they admit.
import semver from 'semver';

const MAX_LENGTH = 256;
const PART = String.raw`(?:\d+|[xX*])`;
const SUFFIX = String.raw`(-[\dA-Za-z.-]+)?(?:\+[\dA-Za-z.-]+)?`;
const TERM = new RegExp(
  String.raw`^(!=|[<>]=?|=[<>]?|~>?|\^)?v?(${PART}(?:\.${PART}){0,2})${SUFFIX}$`,
);
const VERSION = new RegExp(
  String.raw`^v?(\d+)(?:\.(\d+))?(?:\.(\d+))?${SUFFIX}$`,
);
const OPERATORS: Record<string, string> = {
  '=>': '>=',
  '=<': '<=',
  '~>': '~',
  '!=': '',
};

interface Term {
  /** In npm's syntax. */
  range: string;
  isNegated: boolean;
  hasPrerelease: boolean;
}

function parseTerm(text: string): Term | undefined {
  const [, operator = '', version, prerelease = ''] = TERM.exec(text) ?? [];
  // Masterminds reads `~0.0.0` as any version.
  const range =
    `${OPERATORS[operator] ?? operator}${version}${prerelease}`.replace(
      /^~(?=0\.0\.0)/,
      '>=',
    );
  return version && semver.validRange(range)
    ? { range, isNegated: operator === '!=', hasPrerelease: prerelease !== '' }
    : undefined;
}

/** The alternatives, in each of which every term must hold. */
function parse(constraint: string): Term[][] | undefined {
  if (constraint.length > MAX_LENGTH) return undefined;
  const alternatives = constraint.split('||').map(text =>
    text
      .replace(/([^\s,]+)\s+-\s+(\S+)/g, '>=$1 <=$2')
      .replace(/([<>=~^])\s+/g, '$1')
      .trim()
      .split(/\s*,\s*|\s+/)
      .map(parseTerm),
  );
  return alternatives.every(terms => terms.every(term => term !== undefined))
    ? (alternatives as Term[][])
    : undefined;
}

export const isConstraint = (text: string): boolean =>
  parse(text) !== undefined;

/** Undefined if the tag is no version, such as `latest`. The tag `v2` is 2.0.0. */
export function satisfies(
  tag: string,
  constraint: string,
): boolean | undefined {
  const [, major, minor = 0, patch = 0, prerelease = ''] =
    VERSION.exec(tag) ?? [];
  const version = semver.valid(`${major}.${minor}.${patch}${prerelease}`, {
    loose: true,
  });
  if (!version) return undefined;
  return parse(constraint)?.some(
    terms =>
      (!prerelease || terms.some(term => term.hasPrerelease)) &&
      terms.every(
        ({ range, isNegated }) =>
          semver.satisfies(version, range, { includePrerelease: true }) !==
          isNegated,
      ),
  );
}
