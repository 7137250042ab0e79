import {
  labelOfApi,
  type Figures,
  type Report,
  type Times,
} from 'backstage-plugin-api-readiness-common/internal';
import stringify from 'csv-stringify/lib/sync';
import { describeMiss, ifWatched, MEASURES } from './measures';

/** What a spreadsheet would run as a formula. Some accept the full-width signs too. */
const FORMULA = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;

type Cells = Record<string, string | number | undefined>;

const timeCells = (name: string, times: Times | undefined): Cells => ({
  [`${name}_p50_seconds`]: times?.p50,
  [`${name}_p95_seconds`]: times?.p95,
  [`${name}_samples`]: times?.samples,
});

function figureCells(figures: Figures, prefix = ''): Cells {
  const { time, requests, portal, incidents } = figures;
  const count = (value: number) => ifWatched(figures, value);
  const cells: Cells = {
    requestable_percent: figures.requestable,
    requestable_seconds: count(time.requestable),
    blocked_seconds: count(time.blocked),
    unknown_seconds: count(time.unknown),
    worked_percent: figures.worked,
    requests: MEASURES.requests.of(figures),
    worked: count(requests.worked),
    failed: count(requests.failed),
    mistakes: count(requests.mistakes),
    ...timeCells('ready', figures.timeToReady),
    ...timeCells('review', portal?.review),
    ...timeCells('delivery', portal?.delivery),
    ...timeCells('provisioning', portal?.provisioning),
    instances: figures.instances,
    incidents: MEASURES.incidents.of(figures),
    ...timeCells('recovery', incidents.timeToRecover),
    commonest_cause: incidents.causes.at(0)?.title,
  };
  return Object.fromEntries(
    Object.entries(cells).map(([name, value]) => [prefix + name, value]),
  );
}

const yesOrNo = (value: boolean) => (value ? 'yes' : 'no');

/** A row for each API. The byte order mark makes Excel read the file as UTF-8. */
export function toCsv(
  { apis, from, until, hasSampleData }: Report,
  estate?: string,
): string {
  const rows = apis.map((api): Cells => ({
    api: api.api,
    name: labelOfApi(api),
    owner: api.owner,
    estate,
    from,
    until,
    sample_data: yesOrNo(hasSampleData),
    unused: yesOrNo(api.isUnused),
    missed_objectives: api.misses.map(describeMiss).join('\n') || undefined,
    ...figureCells(api.current),
    ...figureCells(api.previous, 'previous_'),
  }));
  return stringify(rows, {
    bom: true,
    header: true,
    quoted_string: true,
    record_delimiter: 'windows',
    cast: { string: text => (FORMULA.test(text) ? `'${text}` : text) },
  });
}
