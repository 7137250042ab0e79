import {
  apiForReader,
  incidentForReader,
  reportApi,
  reportEstate,
  reportIncidents,
} from 'api-readiness-engine';
import {
  labelOfApi,
  type Verdict,
} from 'backstage-plugin-api-readiness-common/internal';
import { loadExtensions } from '../extensions';
import { readHubs } from '../hubs';
import { hidden, readInputs, statusOf } from '../inputs';
import { CommandError, EXIT, printJson, type Io } from '../io';
import type { ExtensionOptions, HubOptions } from '../options';
import { formatReport, type Report } from '../printing/report';

export interface CheckOptions extends ExtensionOptions, HubOptions {
  failOn?: Verdict[];
  verbose?: boolean;
}

export async function check(options: CheckOptions, io: Io): Promise<void> {
  if (options.failOn && !options.estate && !options.context) {
    throw new CommandError(
      '--fail-on needs an estate to check. Give --estate or --context.',
    );
  }
  const extensions = loadExtensions(options);
  const { platform, estates } = await readInputs(options, io);
  const hubsOf = await readHubs(options, estates, io);
  const statuses = await Promise.all(
    estates.map(async reading =>
      hidden(
        await statusOf(reading, platform, options.now, {
          extensions,
          ...hubsOf(reading.name),
        }),
        options,
      ),
    ),
  );
  const report: Report = {
    incidents: reportIncidents(statuses).map(incident =>
      incidentForReader(incident),
    ),
    apis: platform.apis.map(api =>
      hidden(
        apiForReader(reportApi(api, platform, statuses, options.now)),
        options,
      ),
    ),
    records: platform.records.map(({ body, ...record }) => record),
    estates: statuses.map(status => reportEstate(status, platform)),
    pins: platform.pins,
    setAside: platform.setAside ?? [],
    problems: platform.problems,
  };
  if (options.json) printJson(io, report);
  else
    io.stdout.write(
      formatReport(report, io.stdout, options.verbose ?? false, options.now),
    );

  if (!options.failOn) return;
  // In CI, an estate that cannot be read must fail the check.
  const refused: Verdict[] = [...options.failOn, 'unknown'];
  const offenders = [
    ...platform.unreadKinds.map(
      kind => `the definition of ${kind} cannot be read`,
    ),
    ...report.estates
      .filter(estate => estate.error)
      .map(({ name }) => `${name} cannot be read`),
    ...report.estates
      .filter(estate => !estate.error)
      .flatMap(({ name, apis }) =>
        apis
          .filter(api => refused.includes(api.verdict))
          .map(api => `${labelOfApi(api)} is ${api.verdict} on ${name}`),
      ),
  ];
  if (offenders.length > 0)
    throw new CommandError(`${offenders.join('; ')}.`, EXIT.refused);
}
