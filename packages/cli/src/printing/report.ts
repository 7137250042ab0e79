import {
  ACTOR_LABELS,
  countOf,
  describeProven,
  isModuleFinding,
  labelOfApi,
  shortVersion,
  VERDICT_LABELS,
  type Api,
  type Estate,
  type Finding,
  type FindingDetail,
  type Incident,
  type Pin,
  type PlatformRecord,
  type Problem,
  type Readiness,
  type SetAsideApi,
  type Verdict,
} from 'backstage-plugin-api-readiness-common/internal';
import { describeProblem } from '../inputs';
import { printable, type Stream } from '../io';
import { describeBehind } from './behind';
import { describeIncident } from './incidents';
import { table, wrap } from './layout';
import { describeOwners, describeSetAside } from './ownership';

/** The result of `check`, as `--json` prints it. */
export interface Report {
  incidents: Incident[];
  apis: Api[];
  records: PlatformRecord[];
  estates: Estate[];
  pins: Pin[];
  setAside: SetAsideApi[];
  problems: Problem[];
}

const BOLD = 1;
const VERDICT_STYLES: Record<Verdict, { mark: string; colour: number }> = {
  usable: { mark: '✓', colour: 32 },
  degraded: { mark: '!', colour: 33 },
  blocked: { mark: '✗', colour: 31 },
  unproven: { mark: '○', colour: 36 },
  unknown: { mark: '?', colour: 35 },
  'not-installed': { mark: '–', colour: 2 },
};

/** Past this many, estates no longer fit side by side. */
const MAX_COLUMNS = 5;

class Printer {
  constructor(
    private readonly hasColour: boolean,
    private readonly width: number,
    private readonly verbose: boolean,
  ) {}

  style(code: number, text: string): string {
    return this.hasColour ? `\x1b[${code}m${text}\x1b[0m` : text;
  }

  verdict(verdict: Verdict): string {
    const { mark, colour } = VERDICT_STYLES[verdict];
    return this.style(colour, `${mark} ${VERDICT_LABELS[verdict]}`);
  }

  text(indent: number, text: string): string[] {
    return wrap(text, indent, this.width);
  }

  matrix({ apis, estates }: Report): string[] {
    if (apis.length === 0)
      return ['No XRD, ResourceGraphDefinition or CRD was found.'];
    const names = estates.map(estate => estate.name);
    const cell = (api: Api, name: string) =>
      this.verdict(api.estates[name].verdict);
    const [head, ...rows] =
      names.length > MAX_COLUMNS
        ? table([
            ['API', 'ESTATE', 'VERDICT'],
            ...apis.flatMap(api =>
              names.map(name => [labelOfApi(api), name, cell(api, name)]),
            ),
          ])
        : table([
            ['API', ...names, 'OPEN CRITERIA', 'RECORDS'],
            ...apis.map(api => [
              labelOfApi(api),
              ...names.map(name => cell(api, name)),
              `${api.openCriteria.length}`,
              `${api.records.length}`,
            ]),
          ]);
    return [this.style(BOLD, head), ...rows];
  }

  detail({
    summary,
    error,
    diagnosis,
    actor,
    action,
    fix,
    namespace,
    instances,
    count = 0,
  }: FindingDetail): string[] {
    const more =
      instances && count > instances.length
        ? ` and ${count - instances.length} more`
        : '';
    const who = instances
      ? `${instances.map(name => (namespace ? `${namespace}/${name}` : name)).join(', ')}${more}: `
      : '';
    return [
      ...this.text(6, `${who}${summary}`),
      ...(error ? this.text(8, `"${error}"`) : []),
      ...(diagnosis ? this.text(8, diagnosis) : []),
      ...(action
        ? this.text(8, actor ? `${ACTOR_LABELS[actor]}: ${action}` : action)
        : []),
      ...(fix && this.verbose
        ? `${fix.manifest}${fix.marker}`
            .split('\n')
            .map(line => `        ${line}`)
        : []),
    ];
  }

  /** The main finding's message is on the verdict's line, so only its evidence is added. */
  finding(finding: Finding, isMain: boolean, shown: Set<string>): string[] {
    const details = (finding.details ?? []).filter(
      detail => !shown.has(JSON.stringify(detail)),
    );
    for (const detail of details) shown.add(JSON.stringify(detail));
    return [
      ...(isMain
        ? []
        : this.text(
            4,
            `- ${finding.message}${this.verbose ? ` [${finding.code}] ${finding.next}` : ''}`,
          )),
      ...(isModuleFinding(finding) && (isMain || !this.verbose)
        ? this.text(6, `From a module: ${finding.code}`)
        : []),
      ...(finding.explanation ? this.text(6, finding.explanation) : []),
      ...details
        .slice(0, this.verbose ? undefined : 2)
        .flatMap(detail => this.detail(detail)),
    ];
  }

  estate(
    name: string,
    { verdict, reason, next, findings }: Readiness,
  ): string[] {
    const shown = new Set<string>();
    return [
      ...this.text(2, `${name}: ${this.verdict(verdict)}. ${reason}`),
      ...(next ? this.text(4, `Next: ${next}`) : []),
      ...findings.flatMap(finding =>
        this.finding(finding, finding.message === reason, shown),
      ),
    ];
  }

  api(api: Api, unreadable: string[]): string[] {
    const isWorthPrinting = ([name, { verdict, findings }]: [
      string,
      Readiness,
    ]) =>
      !unreadable.includes(name) &&
      (this.verbose ||
        findings.length > 0 ||
        !['usable', 'not-installed', 'unproven'].includes(verdict));
    const source = ({
      source: from,
      record,
    }: {
      source: string;
      record?: string;
    }) => (from === 'text' ? ` (quoted from ${record})` : '');
    const lines = [
      ...(api.cautions ?? []).flatMap(({ record, text }) =>
        this.text(2, `Caution (quoted from ${record}): ${text}`),
      ),
      ...Object.entries(api.estates)
        .filter(isWorthPrinting)
        .flatMap(([name, readiness]) => this.estate(name, readiness)),
      ...api.narrowings.flatMap(entry =>
        this.text(
          2,
          `Narrowing${source(entry)}: ${entry.quote ?? entry.title}`,
        ),
      ),
      ...api.defects.flatMap(entry =>
        this.text(
          2,
          `Known defect${source(entry)}${entry.estates ? ` on ${entry.estates.join(', ')}` : ''}${entry.until ? ` until ${entry.until}` : ''}: ${entry.quote ?? entry.title}`,
        ),
      ),
      ...api.openCriteria.flatMap(criterion =>
        this.text(
          2,
          `Open: ${criterion.record} #${criterion.number} ${criterion.text}${criterion.provenOn.length > 0 ? ` (${describeProven(criterion)})` : ''}`,
        ),
      ),
    ];
    return lines.length > 0
      ? [this.style(BOLD, labelOfApi(api)), ...lines]
      : [];
  }

  packages({ estates, pins }: Report): string[] {
    const version = (image: string | null) =>
      image ? shortVersion(image) : '-';
    const rows =
      estates.length === 0
        ? [
            ['PACKAGE', 'PINNED', 'IN'],
            ...pins.map(pin => [pin.name, version(pin.image), pin.path]),
          ]
        : [
            ['PACKAGE', 'ESTATE', 'PINNED', 'RUNNING', 'STATE'],
            ...estates.flatMap(estate =>
              estate.packages
                .filter(
                  ({ pinned, state }) =>
                    this.verbose || (pinned && state !== 'current'),
                )
                .map(({ name, pinned, running, state }) => [
                  name,
                  estate.name,
                  version(pinned),
                  version(running),
                  pinned ? state : 'not pinned',
                ]),
            ),
          ];
    const [head, ...rest] = table(rows);
    return rest.length > 0 ? [this.style(BOLD, head), ...rest] : [];
  }

  section([headline, ...lines]: string[]): string[] {
    return headline
      ? [
          this.style(BOLD, headline),
          ...lines.flatMap(line => this.text(2, line)),
        ]
      : [];
  }

  report(report: Report): string {
    const { apis, estates, problems } = report;
    const unreadable = estates
      .filter(estate => estate.error)
      .map(estate => estate.name);
    const sections = [
      ...report.incidents.map(incident =>
        this.section(describeIncident(incident, apis)),
      ),
      this.matrix(report),
      estates.length === 0
        ? [
            'No estate was given, so there are no verdicts. Add --estate or --context.',
          ]
        : [],
      ...estates.map(({ name, error }) =>
        error
          ? this.section(
              [
                `${name} cannot be read`,
                error.message,
                error.detail ?? [],
                `Next: ${error.next}`,
              ].flat(),
            )
          : [],
      ),
      ...apis.map(api => this.api(api, unreadable)),
      this.packages(report),
      describeBehind(estates, this.width, this.verbose),
      this.section(describeOwners(apis, this.verbose)),
      this.section(describeSetAside(report.setAside, this.verbose)),
      problems.length > 0
        ? this.section([
            countOf(problems.length, 'problem'),
            ...problems.map(describeProblem),
          ])
        : [],
    ];
    return `${sections
      .filter(lines => lines.length > 0)
      .map(lines => lines.join('\n'))
      .join('\n\n')}\n`;
  }
}

/** The report, as text. */
export function formatReport(
  report: Report,
  stream: Stream,
  verbose: boolean,
): string {
  const safe: Report = JSON.parse(
    JSON.stringify(report, (_, value: unknown) =>
      typeof value === 'string' ? printable(value) : value,
    ),
  );
  const hasColour = stream.isTTY === true && !process.env.NO_COLOR;
  return new Printer(
    hasColour,
    Math.min(stream.columns ?? 100, 120),
    verbose,
  ).report(safe);
}
