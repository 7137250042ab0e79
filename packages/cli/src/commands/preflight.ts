import {
  createRedactor,
  definitionsIn,
  deliveryReasons,
  instanceNamedBy,
  objectKey,
  preflight,
  redactBuiltIn,
  withDryRun,
  type Platform,
} from 'api-readiness-engine';
import {
  countOf,
  describeReason,
  type PreflightResult,
} from 'backstage-plugin-api-readiness-common/internal';
import { readChangedDocuments } from '../changedDocuments';
import { readDocuments, type Document } from '../documents';
import { loadExtensions } from '../extensions';
import { readHubs } from '../hubs';
import { describeProblem, readInputs, statusOf } from '../inputs';
import { CommandError, EXIT, printable, printJson, type Io } from '../io';
import type { ExtensionOptions, HubOptions } from '../options';
import { wrap } from '../printing/layout';
import { checkoutOf } from '../requestsCheckout';
import { transportTo } from '../transports';

export interface PreflightOptions extends ExtensionOptions, HubOptions {
  dryRun?: boolean;
  base?: string;
}

type Checked = PreflightResult & {
  file: string;
  line: number;
  kind: string;
  name: string;
  /** Only with `--base`. */
  operation?: 'create' | 'edit';
};

const CORE_KIND =
  /^(?:ConfigMap|Endpoints|Event|LimitRange|Namespace|Node|PersistentVolume(?:Claim)?|Pod(?:Template)?|ReplicationController|ResourceQuota|Secret|Service(?:Account)?)$/;
const BUILT_IN_GROUP =
  /^(?:apps|autoscaling|batch|extensions|policy|.+\.k8s\.io)$/;

const groupOf = ({ value }: Document) => String(value.apiVersion).split('/')[0];

function isBuiltIn(document: Document): boolean {
  const { apiVersion, kind } = document.value;
  return apiVersion === 'v1'
    ? CORE_KIND.test(String(kind))
    : BUILT_IN_GROUP.test(groupOf(document));
}

const isOfUnreadKind = (document: Document, { unreadKinds }: Platform) =>
  !isBuiltIn(document) && unreadKinds.includes(String(document.value.kind));

/** A GitOps repository also holds Kustomizations, ConfigMaps and values files, which are not requests. */
function isRequest(document: Document, { apis }: Platform): boolean {
  const { apiVersion, kind } = document.value;
  if (apis.some(api => api.group === groupOf(document))) return true;
  return (
    !isBuiltIn(document) &&
    (apis.some(api => api.kind === kind) ||
      (document.isNamed && (apiVersion ?? kind) !== undefined))
  );
}

function describe(
  { file, line, kind, name, operation, allowed, reasons }: Checked,
  width: number,
): string[] {
  return [
    `${allowed ? '✓ allowed' : '✗ refused'}  ${file}:${line}  ${kind} ${name}${operation ? ` (${operation})` : ''}`,
    ...reasons.flatMap(reason =>
      wrap(
        `${reason.effect === 'blocks' ? 'refused' : 'warning'} (${reason.code}) ${describeReason(reason)}`,
        2,
        width,
      ),
    ),
  ];
}

export async function preflightFiles(
  locations: string[],
  options: PreflightOptions,
  io: Io,
): Promise<void> {
  const { estate = [], context = [], kubeconfig, dryRun, base } = options;
  if (estate.length + context.length !== 1)
    throw new CommandError(
      'Give exactly one estate, with --estate or --context.',
    );
  if (dryRun && context.length === 0)
    throw new CommandError('--dry-run needs a live estate. Give --context.');
  const extensions = loadExtensions(options);
  // A file that cannot be read fails the command, but only once the rest have been judged.
  const faults: string[] = [];
  const onFault = (message: string) => void faults.push(message);
  const found =
    base === undefined
      ? await readDocuments(locations, io, onFault)
      : await readChangedDocuments(locations, base, io, onFault);
  const {
    platform,
    estates: [reading],
  } = await readInputs(options, io);
  const documents = found.filter(one => !isOfUnreadKind(one, platform));
  for (const { file, line, value } of found.filter(one =>
    isOfUnreadKind(one, platform),
  ))
    onFault(
      `${file}:${line}: this ${value.kind} cannot be checked, since a file that may define it cannot be read.`,
    );
  if (documents.length < found.length)
    faults.push(...platform.problems.map(describeProblem));
  if (documents.length === 0 && faults.length > 0)
    throw new CommandError(faults.join('\n'));
  const redact = createRedactor(options.redact);
  const definitions =
    'observation' in reading ? definitionsIn(reading.observation) : [];
  const hubsOf = await readHubs(options, [reading], io);
  const checkout = await checkoutOf(documents.at(0)?.file ?? '');
  const given = {
    platform,
    estate: await statusOf(reading, platform, options.now, {
      extensions,
      requestsUrl: checkout?.url,
      ...hubsOf(reading.name),
    }),
    definitions,
    redact,
    now: options.now,
  };
  const transport = dryRun
    ? transportTo(context[0], kubeconfig, io)
    : undefined;

  const inUse = new Set(
    ('observation' in reading ? reading.observation.items : []).flatMap(item =>
      item.type === 'resource' ? objectKey(item) : [],
    ),
  );

  const results: Checked[] = [];
  for (const { file, line, value, previous } of documents.filter(document =>
    isRequest(document, platform),
  )) {
    const named = instanceNamedBy(value, definitions);
    const exists = named && inUse.has(objectKey(named));
    const local = preflight(value, { ...given, previous, exists });
    const { manifest, ...result } = transport
      ? await withDryRun(local, value, transport, { ...given, previous })
      : local;
    const inGit = checkout?.pathOf(file);
    if (inGit)
      result.reasons.push(
        ...deliveryReasons(given.estate, { operation: 'create', file: inGit }),
      );
    results.push({
      file,
      line,
      kind: redactBuiltIn(String(value.kind ?? '')),
      name: redactBuiltIn(String(value.metadata?.name ?? '')),
      ...(base !== undefined && { operation: previous ? 'edit' : 'create' }),
      ...result,
    });
  }

  if (options.json) printJson(io, results);
  else
    io.stdout.write(
      printable(
        results
          .flatMap(result => describe(result, io.stdout.columns ?? 100))
          .map(text => `${text}\n`)
          .join(''),
      ),
    );
  if (base !== undefined && results.length + faults.length === 0)
    io.stderr.write(printable(`No request is new or changed since ${base}.\n`));
  const others = documents.length - results.length;
  if (others > 0)
    io.stderr.write(`Skipped ${countOf(others, 'document')} of other kinds.\n`);
  if ('error' in reading && reading.error.detail)
    io.stderr.write(printable(`${reading.name}: ${reading.error.detail}\n`));
  if (faults.length > 0) throw new CommandError(faults.join('\n'));
  const refused = results.filter(result => !result.allowed).length;
  if (refused > 0)
    throw new CommandError(
      `${refused} of ${countOf(results.length, 'request')}.`,
      EXIT.refused,
    );
  // A skipped document may be of a kind that only the estate defines.
  if ('error' in reading)
    throw new CommandError(`${reading.name} cannot be read.`, EXIT.refused);
}
