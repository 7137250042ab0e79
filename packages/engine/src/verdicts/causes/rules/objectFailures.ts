import type { Rule } from '../types';
import { ROLLBACK } from './advice';

/**
 * Matches a condition of the request itself, in the form of a node's summary. A composed object's error has no
 * such prefix.
 */
const ownCondition = (reasons: string[]) =>
  new RegExp(
    String.raw`^(?:[^=:]{1,120} |[Ll]istener [^\s=:]{1,253}: )?\w{1,40}=(?:False|True) \((?<reason>${reasons.join('|')})\)`,
  );

const FIELD = String.raw`(?<![\w.\]-])(?<!\w\[)(?<field>[a-z][\w.[\]-]{0,200})`;

/** How Crossplane and kro begin an error about an object that they apply. */
const COMPOSING =
  /composed resource|cannot compose resources|apply results contain errors|resource reconciliation failed|failed to (?:apply|create) resource/;
const INVALID_OBJECT = String.raw`(?<![\w.])(?<kind>[A-Z]\w{0,62})(?:\.[a-z\d.-]{1,253})? "[^"]{0,253}" is invalid: `;

const GLOBAL_NAME_TAKEN = {
  id: 'name-taken',
  isPerInstance: true,
  actor: 'requester',
  summary:
    "The name is taken. It must be unique among all of the cloud's customers.",
  fix: 'Choose another name.',
  rollback: ROLLBACK.ifManifestChanged,
} as const;

/** Failures of one object. Either the request or its Composition may have set a field, so few have an actor. */
export const OBJECT_FAILURES: Rule[] = [
  {
    id: 'create-pending',
    signs: [/cannot determine creation result/],
    isPerInstance: true,
    actor: 'platform',
    summary:
      'The provider was interrupted while creating a resource, and cannot tell whether it exists.',
    fix: 'Look for the resource in the cloud and set crossplane.io/external-name if it is there, then remove the annotation crossplane.io/external-create-pending.',
    rollback: ROLLBACK.no,
  },
  {
    id: 'helm-operation-pending',
    signs: [
      /another operation \([a-z/]{1,40}\) is in progress/i,
      /\bpending[-_](?:install|upgrade|rollback)\b/i,
    ],
    isPerInstance: true,
    actor: 'platform',
    summary:
      'The Helm release is still pending from an earlier operation, which was interrupted unless it is still running.',
    fix: 'See its last revision with helm history. If nothing is working on it, run helm rollback to the last deployed revision, or uninstall a first install that never finished.',
    rollback: 'A Helm rollback to the last deployed revision helps.',
  },
  {
    id: 'helm-never-deployed',
    signs: [/has no deployed releases/],
    isPerInstance: true,
    actor: 'platform',
    summary:
      'The Helm release has no deployed revision: its first install failed or was interrupted.',
    fix: 'See why with helm history. Remove that cause, then uninstall the release so that it is installed again.',
    rollback: 'A rollback cannot help: no revision was deployed.',
  },
  {
    id: 'reference-missing',
    signs: [
      /cannot (?:resolve references|get referenced resource): [^"]{0,400}?(?<![\w.])(?<kind>[A-Z]\w{0,62})\.[a-z\d.-]{1,253} "(?<name>[^"]{1,253})" not found/,
    ],
    summary: 'It refers to the {kind} "{name}", which does not exist.',
    fix: 'Create the {kind} "{name}", or correct the reference.',
    general: {
      summary: 'It refers to a resource that does not exist.',
      action: 'Create that resource, or correct the reference.',
    },
  },
  {
    id: 'reference-unresolved',
    signs: [
      /(?:\b(?:mg\.)?[Ss]pec\.(?:[Ff]or|[Ii]nit)Provider\.(?<field>[\w.[\]]{1,200}): )?(?:referenced field was empty|no resources matched selector)/,
      // ACK and Config Connector
      /the referenced resource is (?:not synced yet|missing the target field)/,
      /\breference [A-Z]\w{0,62} \S{1,320} is not (?:ready|found)|\bDependencyNot(?:Ready|Found)\b/,
    ],
    isPerInstance: true,
    summary: 'It is waiting for the resource that {field} refers to.',
    fix: 'Look at the resource that {field} refers to: this clears once that one exists and is ready.',
    general: {
      summary: 'It is waiting for another resource that it refers to.',
      action:
        'Look at the resource that it refers to: this clears once that one exists and is ready.',
    },
  },
  {
    id: 'field-immutable',
    signs: [
      /cannot change the value of the argument "(?<field>[^"]{1,200})"/,
      /cannot make changes to immutable field\(s\): \[?(?<field>[\w., ]{0,200}\w)/,
      /Immutable Spec fields have been modified: (?<field>[\w.,]{0,200}\w)/,
      /Changing property '(?<field>[^']{1,200})' is not allowed/,
      new RegExp(
        `${FIELD}: (?:Invalid value|Forbidden): .{0,600}?(?:is immutable|may not change once set)`,
      ),
      /\b(?:field|[Vv]alue) is immutable|update requires replacing it|prevent_destroy set|updates to statefulset spec for fields other than|\bPropertyChangeNotAllowed\b/,
    ],
    isPerInstance: true,
    summary: 'The field {field} cannot be changed once the resource exists.',
    fix: 'Put {field} back to its earlier value, or make a new resource.',
    general: {
      summary: 'A field was changed that is fixed once the resource exists.',
      action:
        'Put the field back to its earlier value, or make a new resource.',
    },
    rollback: 'A rollback of the change to that field helps.',
  },
  {
    id: 'composed-field-missing',
    isPerApi: true,
    signs: [
      new RegExp(`${INVALID_OBJECT}.{0,600}?${FIELD}: Required value`),
      new RegExp(
        `${INVALID_OBJECT}.{0,600}?${FIELD} (?:is a required parameter|in body is required)`,
      ),
      /: Required value|is a required parameter|missing required field/,
    ],
    context: COMPOSING,
    actor: 'platform',
    summary:
      'The Composition or graph leaves out {field}, which the {kind} requires.',
    fix: 'Set {field} of the {kind} in the Composition or graph. If it comes from the request, make that field required or give it a default.',
    general: {
      summary:
        'The Composition or graph leaves out a required field of what it composes.',
      action:
        'Set that field in the Composition or graph. If it comes from the request, make it required or give it a default.',
    },
    rollback: ROLLBACK.ifManifestChanged,
  },
  {
    id: 'composed-field-unknown',
    isPerApi: true,
    signs: [
      new RegExp(
        String.raw`\.(?<field>(?:spec|metadata)[\w.[\]-]{0,200}): field not declared in schema`,
      ),
      /unknown field "(?<field>(?:spec|metadata)\.[^"]{1,200})"|field not declared in schema/,
    ],
    context: COMPOSING,
    actor: 'platform',
    summary:
      'The Composition or graph sets {field}, which the composed kind does not have.',
    fix: 'Correct or remove {field} in the Composition or graph.',
    general: {
      summary:
        'The Composition or graph sets a field that the composed kind does not have.',
      action: 'Correct or remove that field in the Composition or graph.',
    },
    rollback: ROLLBACK.ifManifestChanged,
  },
  {
    id: 'composed-value-invalid',
    isPerApi: true,
    signs: [new RegExp(`${INVALID_OBJECT}\\[?${FIELD}: `), /" is invalid: /],
    context: COMPOSING,
    summary:
      'The API server refuses {field} of the {kind} that the Composition or graph produces.',
    fix: 'Correct {field} of the {kind} in the Composition or graph, or the value of the request that it is made from.',
    general: {
      summary:
        'The API server refuses an object that the Composition or graph produces.',
      action:
        'Correct the field in the Composition or graph, or the value of the request that it is made from.',
    },
    rollback: ROLLBACK.ifManifestChanged,
  },
  {
    ...GLOBAL_NAME_TAKEN,
    signs: [
      // AWS and Google Cloud
      /\bBucketAlreadyExists\b|\bCNAMEAlreadyExists\b|[Tt]he requested bucket name is not available|Domain already associated with another user pool/,
      /project ID (?:you specified )?is already (?:in use|taken)|that name is not available/i,
      // Azure
      /\b(?:StorageAccountAlreadyTaken|VaultAlreadyExists|ServerNameAlreadyExists|DnsRecordInUse|CustomDomainInUse|\w{0,30}Name(?:NotAvailable|Unavailable))\b|Website with given name \S{1,64} already exists/,
      // Any cloud that says so
      /(?:already|taken|in use|not available|unavailable).{0,300}?(?:globally unique|unique (?:globally|across (?:all of )?Azure))|globally unique.{0,300}?(?:already|taken|in use|not available|unavailable)/i,
    ],
  },
  {
    ...GLOBAL_NAME_TAKEN,
    // Azure says only "already exists" of a name that is unique within a resource group.
    signs: [
      /\b(?:name[ds]?|DNS record)\b[^:]{0,120}? (?:is |was )?(?:already (?:taken|in use|(?:being )?used)|not available|unavailable)(?!.{0,120}(?:resource group|subscription|location|region))/i,
      /\.(?:windows\.net|azure\.com|azure\.net|azurecr\.io|azurewebsites\.net)['"]? (?:already exists|is already)/,
    ],
    context:
      /azure|\.windows\.net|\bMicrosoft\.[A-Z]|\bResource Group(?: Name)?:? "|ERROR CODE: |\bCode="/i,
  },
  {
    id: 'name-taken',
    signs: [
      /(?:called|named?|ID|resource) ["']?(?<name>[^\s"']{1,400})["']? already exists/,
      /["'](?<name>[^\s"']{1,400})["'] already exists/,
      /[a-z]Already(?:Exists|OwnedByYou)|\balready ?exists\b|\bResourceExistsException\b|\.Duplicate\b/i,
      /cannot re-?use a name that is still in use|exists and cannot be imported into the current release/,
      /\b(?:is|has) already (?:been )?taken\b/,
    ],
    isPerInstance: true,
    summary: 'The name {name} is taken by something that exists already.',
    fix: 'Use another name than {name}, or import what has it.',
    general: {
      summary: 'The name is taken by something that exists already.',
      action: 'Use another name, or import what has it.',
    },
    rollback: ROLLBACK.ifManifestChanged,
  },
  {
    id: 'request-invalid',
    signs: [
      ownCondition([
        'Invalid',
        'InvalidSpec',
        'InvalidKind',
        'InvalidRouteKinds',
        'UnsupportedValue',
        'UnsupportedProtocol',
        'UnsupportedAddress',
        'IncompatibleFilters',
        'NoMatchingListenerHostname',
        'BackendNotFound',
        'InvalidCertificateRef',
        'InvalidCACertificateRef',
        'RefNotPermitted',
      ]),
    ],
    isPerInstance: true,
    actor: 'requester',
    summary: 'Its controller rejects the request as it is written ({reason}).',
    fix: 'Correct the field of the request that the error names.',
    general: {
      summary: 'Its controller rejects the request as it is written.',
      action: 'Correct the field of the request that the error names.',
    },
    rollback: ROLLBACK.ifManifestChanged,
  },
];
