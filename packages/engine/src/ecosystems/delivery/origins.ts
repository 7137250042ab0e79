// Repository URLs, paths and revisions, as GitOps tools are given them.

/** Strips credentials from the URLs in free text. A token may be a URL's user name, or be in its query. */
export function withoutUrlCredentials(text: string): string {
  return text.replace(/:\/\/[^\s"'<>]+/g, url =>
    url.replace(/^:\/\/[^/]*@/, '://').replace(/\?.*/, ''),
  );
}

/** Strips credentials, query and fragment from a single URL, whose password may contain any character. */
export function bareUrl(url: string): string {
  return url
    .trim()
    .replace(/^([a-z][\w+.-]*:\/\/)?.*@/is, '$1')
    .replace(/[?#].*/s, '');
}

/** A key that is equal for the HTTPS, SSH and scp-like URLs of one repository. */
export function repositoryKey(url: string): string {
  return bareUrl(url)
    .toLowerCase()
    .replace(/^[a-z][\w+.-]*:\/\/([^/:]*)(?::\d+)?/, '$1')
    .replace(/^([^/:]*):\/?/, '$1/')
    .replace(/\/$/, '')
    .replace(/\.git$/, '');
}

export const segmentsOf = (path: string): string[] =>
  path.split('/').filter(part => part !== '' && part !== '.');

/** A commit or one exact version, as opposed to a branch, a range or a tag such as "latest". */
export const isFixedRevision = (revision: string): boolean =>
  /^(?:(?=.*\d)[0-9a-f]{7,64}|v?\d+\.\d+\.\d+(?:[-+][\w.+-]+)?|refs\/tags\/.+)$/.test(
    revision,
  );

/** A key that is equal for the ways to write one cluster's name, or its server's URL. */
export const destinationKey = (destination: string): string =>
  destination.includes('://')
    ? bareUrl(destination)
        .toLowerCase()
        .replace(/^(https:\/\/[^/]*):443(?=\/|$)/, '$1')
        .replace(/\/$/, '')
    : destination.toLowerCase();
