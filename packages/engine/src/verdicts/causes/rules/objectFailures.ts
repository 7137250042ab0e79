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

const FIELD = String.raw`(?<![\w.[\]-])(?<field>[a-z][\w.[\]-]{0,200})`;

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
    id: 'name-taken',
    // These names are unique across all of a cloud's customers.
    signs: [
      /\bBucketAlreadyExists\b|\bStorageAccountAlreadyTaken\b|[Tt]he requested bucket name is not available/,
    ],
    isPerInstance: true,
    actor: 'requester',
    summary: "The name is taken by another of the cloud's customers.",
    fix: 'Choose another name.',
    rollback: ROLLBACK.ifManifestChanged,
  },
  {
    id: 'name-taken',
    signs: [
      /(?:called|named?|ID|resource) ["']?(?<name>[^\s"']{1,400})["']? already exists/,
      /["'](?<name>[^\s"']{1,400})["'] already exists/,
      /[a-z]Already(?:Exists|OwnedByYou)|\balready ?exists\b|\bResourceExistsException\b|\.Duplicate\b/i,
      /cannot re-?use a name that is still in use|exists and cannot be imported into the current release/,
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
