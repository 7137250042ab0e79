import {
  countOf,
  labelOfApi,
  shortVersion,
  type Api,
  type Estate,
  type Incident,
  type Pin,
  type PlatformRecord,
  type Problem,
  type SetAsideApi,
} from 'backstage-plugin-api-readiness-common/internal';
import { describeProblem } from '../inputs';
import { printable, type Stream } from '../io';
import { ApiPrinter, BOLD } from './ApiPrinter';
import { describeBehind } from './behind';
import { describeIncident } from './incidents';
import { table } from './layout';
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

/** Past this many, estates no longer fit side by side. */
const MAX_COLUMNS = 5;

class ReportPrinter extends ApiPrinter {
  matrix({ apis, estates }: Report): string[] {
    if (apis.length === 0)
      return ['No XRD, ResourceGraphDefinition or CRD was found.'];
    const names = estates.map(estate => estate.name);
    const cell = (api: Api, name: string) => this.verdict(api.estates[name]);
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

  packages({ estates, pins }: Report): string[] {
    const version = (image: string | null) =>
      image ? shortVersion(image) : '-';
    const withoutPin = (project?: string) =>
      project ? `embedded in ${project}` : 'not pinned';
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
                .map(({ name, pinned, running, state, embeddedIn }) => [
                  name,
                  estate.name,
                  version(pinned),
                  version(running),
                  pinned ? state : withoutPin(embeddedIn),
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
  now?: Date,
): string {
  const safe: Report = JSON.parse(
    JSON.stringify(report, (_, value: unknown) =>
      typeof value === 'string' ? printable(value) : value,
    ),
  );
  const hasColour = stream.isTTY === true && !process.env.NO_COLOR;
  return new ReportPrinter(
    hasColour,
    Math.min(stream.columns ?? 100, 120),
    verbose,
    now,
  ).report(safe);
}
