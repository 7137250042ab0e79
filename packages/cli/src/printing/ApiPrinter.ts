import {
  ACTOR_LABELS,
  describeProven,
  isModuleFinding,
  labelOfApi,
  oldDataAge,
  VERDICT_LABELS,
  type Api,
  type Finding,
  type FindingDetail,
  type Readiness,
  type Verdict,
} from 'backstage-plugin-api-readiness-common/internal';
import { wrap } from './layout';

export const BOLD = 1;
const VERDICT_STYLES: Record<Verdict, { mark: string; colour: number }> = {
  usable: { mark: '✓', colour: 32 },
  degraded: { mark: '!', colour: 33 },
  blocked: { mark: '✗', colour: 31 },
  unproven: { mark: '○', colour: 36 },
  unknown: { mark: '?', colour: 35 },
  'not-installed': { mark: '–', colour: 2 },
};

/** Prints one API: its verdicts and findings, cautions, narrowings, defects and open criteria. */
export class ApiPrinter {
  constructor(
    readonly hasColour: boolean,
    readonly width: number,
    readonly verbose: boolean,
    readonly now = new Date(),
  ) {}

  style(code: number, text: string): string {
    return this.hasColour ? `\x1b[${code}m${text}\x1b[0m` : text;
  }

  verdict(readiness: Readiness): string {
    const { verdict } = readiness;
    const { mark, colour } = VERDICT_STYLES[verdict];
    const age = oldDataAge(readiness, this.now.getTime());
    const label = `${mark} ${VERDICT_LABELS[verdict]}${age ? ` (${age})` : ''}`;
    return age && verdict === 'usable' ? label : this.style(colour, label);
  }

  text(indent: number, text: string): string[] {
    return wrap(text, indent, this.width);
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

  estate(name: string, readiness: Readiness): string[] {
    const { reason, next, findings } = readiness;
    const shown = new Set<string>();
    return [
      ...this.text(2, `${name}: ${this.verdict(readiness)}. ${reason}`),
      ...(next ? this.text(4, `Next: ${next}`) : []),
      ...findings.flatMap(finding =>
        this.finding(finding, finding.isDeciding === true, shown),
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
}
