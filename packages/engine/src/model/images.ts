import semver from 'semver';

export interface Image {
  /** Without the registry, which mirrors and Crossplane's defaults change. */
  path: string;
  tag?: string;
  digest?: string;
}

export function parseImage(reference: string): Image {
  const [name, digest] = reference.trim().split('@');
  const [, repository, tag] = /^(.*?)(?::([^:/]+))?$/s.exec(name) ?? [];
  const [first, ...rest] = repository.split('/');
  const hasRegistry = rest.length > 0 && /[.:]|^localhost$/.test(first);
  return {
    path: hasRegistry ? rest.join('/') : repository,
    tag: tag ?? (digest ? undefined : 'latest'),
    digest: digest?.toLowerCase(),
  };
}

export function isTemplated(reference: string): boolean {
  return /\{\{|\$\{/.test(reference);
}

export function compareImages(
  pinned: string,
  running: string,
): 'current' | 'drifted' | 'unverifiable' {
  if (isTemplated(pinned)) return 'unverifiable';
  const [want, have] = [parseImage(pinned), parseImage(running)];
  if (want.digest && have.digest)
    return want.digest === have.digest ? 'current' : 'drifted';
  if (!want.tag || !have.tag) return 'unverifiable';
  // A mirror may put its own folders in front of the path.
  const isSamePackage =
    want.path.split('/').at(-1) === have.path.split('/').at(-1);
  if (want.tag !== have.tag || !isSamePackage) return 'drifted';
  return want.digest ? 'unverifiable' : 'current';
}

const DIGEST = /^(?:\S+@)?(sha256:[0-9a-f]{64})$/i;

export function isDigestOrRange(version: string): boolean {
  return (
    DIGEST.test(version) ||
    (version !== '' && semver.validRange(version) !== null)
  );
}

function isListed(reference: string, versions: string[]): boolean {
  const { tag, digest } = parseImage(reference);
  return versions.some(version => {
    const listed = DIGEST.exec(version)?.[1];
    if (listed) return listed.toLowerCase() === digest;
    return (
      tag !== undefined &&
      semver.satisfies(tag, version, { includePrerelease: true })
    );
  });
}

/** A digest says nothing of a range, nor a tag such as `latest` of anything. */
export function isComparable(reference: string, versions: string[]): boolean {
  const { tag, digest } = parseImage(reference);
  return versions.some(version =>
    DIGEST.test(version) ? digest : semver.valid(tag),
  );
}

export function hasFix(
  reference: string,
  fixedIn: { versions?: string[]; affected?: string[] },
): boolean {
  return fixedIn.affected
    ? isComparable(reference, fixedIn.affected) &&
        !isListed(reference, fixedIn.affected)
    : isListed(reference, fixedIn.versions ?? []);
}
