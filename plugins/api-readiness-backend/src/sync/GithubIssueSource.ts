import { MAX_ISSUES, redactBuiltIn } from 'api-readiness-engine';
import type { Issue, RecordSource } from 'backstage-plugin-api-readiness-node';
import type { IssueSourceSettings } from '../config/issues';
import type { HostClient } from '../hosts/HostClient';

const MINUTE = 60_000;
/** GitHub does not list deleted or transferred issues as changed, so all are read again now and then. */
const FULL_READ_INTERVAL = 6 * 60 * MINUTE;

/** Reads one repository's labelled issues: all of them at first, and then those that have changed. */
export class GithubIssueSource implements RecordSource {
  readonly name: string;
  readonly hint =
    "its URL, and that the integration's credentials may read issues";
  #known?: {
    issues: Map<number, Issue>;
    since: string;
    fullReadAt: number;
  };

  constructor(
    private readonly source: IssueSourceSettings,
    private readonly hosts: HostClient,
  ) {
    this.name = source.name;
  }

  /** A read that fails part of the way changes nothing. */
  async read(signal: AbortSignal): Promise<Issue[]> {
    const { owner, repo, labels } = this.source;
    const known =
      Math.abs(Date.now() - (this.#known?.fullReadAt ?? 0)) < FULL_READ_INTERVAL
        ? this.#known
        : undefined;
    const issues = new Map(known?.issues);
    const wanted = new Set(labels.map(label => label.toLowerCase()));
    // Changes are listed without a label filter, or an issue that has lost its label would stay.
    const queries = known
      ? [{ since: known.since }]
      : labels.map(label => ({ labels: label }));
    const github = this.hosts.octokit(this.source.url, signal);
    let startedAt: number | undefined;

    for (const query of queries) {
      // Sorted by creation, so that an edit during the read moves no issue between pages.
      const pages = github.paginate.iterator(
        'GET /repos/{owner}/{repo}/issues',
        {
          owner,
          repo,
          state: 'all',
          sort: 'created',
          direction: 'asc',
          per_page: 100,
          ...query,
        },
      );
      for await (const { data, headers } of pages) {
        startedAt ??= Date.parse(headers.date ?? '') || Date.now();
        for (const issue of data.filter(item => !item.pull_request)) {
          const own = issue.labels.map(label =>
            typeof label === 'string' ? label : (label.name ?? ''),
          );
          const {
            number,
            title,
            body,
            state,
            created_at: createdAt,
            html_url: url,
          } = issue;
          // These are kept between reads, so they are redacted at once.
          const read = {
            project: `${owner}/${repo}`,
            number,
            title: redactBuiltIn(title),
            body: redactBuiltIn(body ?? ''),
            isOpen: state === 'open',
            labels: own.map(redactBuiltIn),
            createdAt,
            url,
          };
          if (own.some(label => wanted.has(label.toLowerCase())))
            issues.set(number, read);
          else issues.delete(number);
        }
        if (issues.size > MAX_ISSUES)
          throw new Error(
            `More than ${MAX_ISSUES} issues have these labels. Choose narrower ones.`,
          );
      }
    }

    // Uses GitHub's clock, with an overlap, because an edit can take a moment to be listed.
    const since = new Date(
      (startedAt ?? Date.now()) - 2 * MINUTE,
    ).toISOString();
    this.#known = {
      issues,
      since,
      fullReadAt: known?.fullReadAt ?? Date.now(),
    };
    return [...issues.values()].sort((a, b) => a.number - b.number);
  }
}
