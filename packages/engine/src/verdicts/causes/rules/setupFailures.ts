import type { Rule } from '../types';
import { ROLLBACK } from './advice';

const PLATFORM = {
  actor: 'platform',
  rollback: ROLLBACK.ifManifestChanged,
} as const;

/** Failures to install a package or to apply a definition. */
export const SETUP_FAILURES: Rule[] = [
  {
    ...PLATFORM,
    id: 'package-dependency-incompatible',
    signs: [
      /existing package (?<name>\S{1,400}) is incompatible with constraint (?<constraint>[^;"]{0,100}[^\s;".])/,
      /cannot resolve package dependencies: (?:incompatible|invalid) dependencies/,
    ],
    summary:
      'The installed dependency {name} is incompatible with constraint {constraint}.',
    fix: 'Move the dependency {name} to a version that meets {constraint}, or change that constraint in dependsOn.',
    general: {
      summary:
        'A package depends on another version of a package than the installed one.',
      action:
        "Move the dependency to a version that meets the package's constraint, or change that constraint in dependsOn.",
    },
  },
  {
    ...PLATFORM,
    id: 'package-dependency-missing',
    signs: [
      /cannot resolve package dependencies: missing dependencies: \[?"?(?<name>[^\s"\],]{1,400})/,
      /cannot resolve package dependencies/,
    ],
    summary:
      'Crossplane finds no installed package that meets the dependency {name}.',
    fix: 'Install the dependency {name} from exactly that source, at a version that the package accepts. A copy from another registry, or one pinned by digest, may not count.',
    general: {
      summary: "Crossplane cannot resolve a package's dependencies.",
      action:
        'Install each dependency from the source that the package names, at a version that it accepts.',
    },
  },
  {
    ...PLATFORM,
    id: 'package-not-found',
    signs: [
      /cannot unpack package: cannot resolve (?<name>\S{1,400}) to digest: .{0,2000}?\b(?:MANIFEST|NAME)_UNKNOWN\b/,
      /cannot unpack package: .{0,2000}?\b(?:(?:MANIFEST|NAME)_UNKNOWN|404 Not Found)\b/,
    ],
    summary: 'The registry has no package {name}.',
    fix: 'Publish {name}, or correct that name or version in spec.package.',
    general: {
      summary: 'The registry has no package of that name and version.',
      action:
        'Publish the package, or correct its name or version in spec.package.',
    },
  },
  {
    ...PLATFORM,
    id: 'package-needs-other-crossplane',
    signs: [/incompatible Crossplane version/],
    summary: 'A package does not support the version of Crossplane that runs.',
    fix: 'Use a version of the package that supports this Crossplane, or upgrade Crossplane.',
  },
  {
    ...PLATFORM,
    id: 'package-runtime-unavailable',
    signs: [/\b(?:function|provider) package deployment is unavailable/],
    summary: "A package's Pod is not ready.",
    fix: "Get the package's Pod running, or go back to a version or a DeploymentRuntimeConfig that ran. The Pod's status and log say why it does not.",
  },
  {
    ...PLATFORM,
    id: 'schema-change-breaking',
    signs: [
      /cannot update CRD \S{1,320} breaking changes detected: (?<change>.{0,400}[^\s.])/,
    ],
    summary: 'kro refuses a breaking change to the schema: {change}.',
    fix: 'Undo the breaking change to the schema ({change}). If existing instances can bear it, set the annotation kro.run/allow-breaking-changes to "true" instead.',
    general: {
      summary: 'kro refuses a breaking change to the schema.',
      action:
        'Undo the breaking change to the schema. If existing instances can bear it, set the annotation kro.run/allow-breaking-changes to "true" instead.',
    },
  },
  {
    ...PLATFORM,
    id: 'definition-field-immutable',
    signs: [
      /\b(?:Composite|Custom)ResourceDefinition\S{0,40} "[^"]{1,320}" is invalid: \[?(?<field>spec\.[\w.]{1,100}): Invalid value: .{0,600}?\bimmutable/,
      /\bResourceGraphDefinition\S{0,40} "[^"]{1,320}" is invalid: \[?(?<field>spec\.[\w.]{1,100}): Invalid value: .{0,600}?\bimmutable/,
    ],
    summary: "A definition's {field} cannot be changed once it is installed.",
    fix: 'Put {field} back in the definition, and offer the change as a new API. Deleting the definition to replace it would delete its instances.',
    general: {
      summary: 'A field of a definition was changed that cannot change.',
      action:
        'Put the field back in the definition, and offer the change as a new API.',
    },
  },
  {
    id: 'too-large-for-client-side-apply',
    signs: [
      /metadata\.annotations: Too long: (?:must have at most|may not be more than) 262144/,
    ],
    summary:
      'An object is too large for client-side apply, which copies it into an annotation.',
    fix: 'Use server-side apply: the sync option ServerSideApply=true in Argo CD, or kubectl apply --server-side. A sync that Argo CD is retrying keeps its old options, so terminate it and sync again.',
    rollback: ROLLBACK.ifManifestChanged,
  },
];
