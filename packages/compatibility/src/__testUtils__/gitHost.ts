import { execFileSync } from 'node:child_process';
import { GitHost } from 'api-readiness-test-support';
import type { Release } from './releases';

/** Stands for the Git host's address in a release's files, since its port changes with each run. */
export const GIT_HOST = 'git.example.org';

/** A Git host with the branches and pull requests that it had when the dumps were taken, if the release had one. */
export async function restoreGitHost(release: Release) {
  const host = await GitHost.start();
  if (!release.has('data/github.json')) return host;
  const { history, changes } = JSON.parse(
    release.text('data/github.json').replaceAll(GIT_HOST, host.host),
  );
  execFileSync('git', ['fast-import', '--quiet', '--force'], {
    cwd: host.repository.root,
    input: history.join('\n'),
  });
  host.repository.git('reset', '--quiet', '--hard', 'main');
  host.changes.push(...changes);
  for (const { mergeCommit, mergedAt } of changes)
    if (mergeCommit) host.merges.set(mergeCommit, mergedAt);
  return host;
}
