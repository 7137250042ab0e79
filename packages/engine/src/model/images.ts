import { isRange } from 'backstage-plugin-api-readiness-common/internal';
import semver from 'semver';
import { memoize } from '../util/runtime/memoize';
import { satisfies } from './constraints';

export interface Image {
  /** Without the registry, because mirrors and Crossplane's defaults change it. */
  path: string;
  tag?: string;
  digest?: string;
}

/** Cached, because each pin is compared many times. */
export const parseImage = memoize((reference): Readonly<Image> => {
  const [name, digest] = reference.trim().split('@');
  const [, repository, tag] = /^(.*?)(?::([^:/]+))?$/s.exec(name) ?? [];
  const [first, ...rest] = repository.split('/');
  const hasRegistry = rest.length > 0 && /[.:]|^localhost$/.test(first);
  return {
    path: hasRegistry ? rest.join('/') : repository,
    tag: tag ?? (digest ? undefined : 'latest'),
    digest: digest?.toLowerCase(),
  };
});

export function isTemplated(reference: string): boolean {
  return /\{\{|\$\{/.test(reference);
}

/** A release replaces such a version. One such as `v0.0.0-20240101-abc123` is a real build. */
export function isPlaceholder(reference: string): boolean {
  return /:v?0\.0\.0(?:-(?:0|dev|devel|development|local|placeholder|snapshot|unset))?$/i.test(
    reference,
  );
}

/** The last part of the path, such as `provider-aws-s3`. */
export const shortNameOf = (reference: string): string =>
  parseImage(reference).path.replace(/^.*\//s, '');

/** The name under which Crossplane installs a dependency, such as `upbound-provider-aws-s3`. */
export const installedNameOf = (reference: string): string =>
  parseImage(reference)
    .path.slice(0, 63)
    .replace(/[./:]/g, '-')
    .replace(/[^a-z\d-]/g, '')
    .replace(/^-|-$/g, '');

/** Whether the image names exactly one version. */
export const isExact = (reference: string): boolean =>
  !isTemplated(reference) && !isRange(reference);

/** Like `compareImages`, for an entry of `dependsOn`, whose version is a constraint. */
export function compareDependency(
  required: string,
  running: string,
): ReturnType<typeof compareImages> {
  const [want, have] = [parseImage(required), parseImage(running)];
  if (!want.tag || isTemplated(required) || isPlaceholder(required))
    return compareImages(required, running);
  const isMet = have.tag ? satisfies(have.tag, want.tag) : undefined;
  if (isMet === undefined) return 'unverifiable';
  return isMet ? 'current' : 'drifted';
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
  if (want.tag !== have.tag && isPlaceholder(pinned)) return 'unverifiable';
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

/** A digest can be compared only with a digest, and a range only with a semver tag. */
export function isComparable(reference: string, versions: string[]): boolean {
  const { tag, digest } = parseImage(reference);
  return versions.some(version =>
    DIGEST.test(version) ? digest : semver.valid(tag),
  );
}

export function isDigestOrTag(version: string): boolean {
  return DIGEST.test(version) || /^\w[\w.-]{0,127}$/.test(version);
}

/** Whether an image has this digest or tag. `1.2.0` and `v1.2.0` are one version. */
export function isVersion(reference: string, version: string): boolean {
  const { tag, digest } = parseImage(reference);
  const listed = DIGEST.exec(version)?.[1];
  if (listed) return listed.toLowerCase() === digest;
  return (semver.valid(tag) ?? tag) === (semver.valid(version) ?? version);
}

export function isSameImage(pinned: string, running: string): boolean {
  return compareImages(pinned, running) === 'current';
}

export function isOlderRelease(reference: string, other: string): boolean {
  const [one, two] = [reference, other].map(image =>
    semver.parse(parseImage(image).tag),
  );
  // Drops the prerelease, which is often a commit id and so has no order.
  const release = ({ major, minor, patch }: semver.SemVer) =>
    `${major}.${minor}.${patch}`;
  return !!one && !!two && semver.lt(release(one), release(two));
}

/** Why Git's history gives no order, and what to do about it. @public */
export interface UnknownOrder {
  reason: string;
  remedy: string;
}

/** The images that Git has pinned, on either side of a fix. @public */
export interface FixOrder {
  fixed: string[];
  unfixed: string[];
  /** Set if the history of one of the package's pins could not be read. */
  unknown?: UnknownOrder;
}

export function hasFix(
  reference: string,
  fixedIn: {
    versions?: string[];
    affected?: string[];
    since?: string;
    order?: FixOrder;
  },
): boolean {
  const { since, order } = fixedIn;
  if (since) {
    const isAmong = (images: string[] = []) =>
      images.some(image => isSameImage(image, reference));
    return (
      isVersion(reference, since) ||
      (isAmong(order?.fixed) && !isAmong(order?.unfixed))
    );
  }
  return fixedIn.affected
    ? isComparable(reference, fixedIn.affected) &&
        !isListed(reference, fixedIn.affected)
    : isListed(reference, fixedIn.versions ?? []);
}
