// Repository URLs, paths and revisions, as GitOps tools are given them.

/** For free text. A token may be a URL's user name, or be in its query. */
export function withoutUrlCredentials(text: string): string {
  return text.replace(/:\/\/[^\s"'<>]+/g, url =>
    url.replace(/^:\/\/[^/]*@/, '://').replace(/\?.*/, ''),
  );
}

/** For a field that holds one URL, whose password may have any character in it. */
export function bareUrl(url: string): string {
  return url
    .trim()
    .replace(/^([a-z][\w+.-]*:\/\/)?.*@/is, '$1')
    .replace(/[?#].*/s, '');
}

/** The same for a repository's HTTPS, SSH and scp-like URLs. */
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
