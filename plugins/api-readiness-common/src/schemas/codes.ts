// One line for each code. `yarn generate` copies these tables into docs/reference/.
import type { z } from 'zod';
import type { Change } from './change';
import type { authoritySchema } from './diagnosis';
import type { PreflightReason } from './request';
import type { RequestProgress } from './tracking';
import type { findingCodeSchema } from './verdict';

type Codes<Code extends string> = Record<Code, [effect: string, when: string]>;

// prettier-ignore
export const FINDING_CODES: Codes<z.infer<typeof findingCodeSchema>> = {
  'marked-unusable': ['blocks', 'The register marks the API `unusable`.'],
  'controller-down': ['blocks', "For two minutes, Crossplane's or kro's Deployment has had no ready replica, or the API's newest instance has had no status and no children."],
  'not-established': ['blocks', 'The definition is not Established, Offered, served or (for kro) Active, or no Composition would match a request.'],
  'package-unavailable': ['blocks', 'A required package has no active, healthy revision, a function is installed only under another name, or the Configuration that should bring the API cannot install.'],
  'package-rollout': ['notice', 'A required package has a new or restarting revision. After three minutes it is `package-unavailable`.'],
  'installing': ['notice', 'The definition or a required package is being installed for the first time. The API is at best unproven.'],
  'kind-unserved': ['blocks or notice', 'The estate does not serve a kind that a Composition composes.'],
  'scope-mismatch': ['blocks or notice', 'A Composition of a namespaced composite composes a cluster-scoped kind.'],
  'defect-unfixed': ["the defect's", 'A defect without `when` applies, and the estate runs no fixed version.'],
  'defect-observed': ["the defect's", "A failing instance's error or Warning events match a defect's `signature`. On a fixed version it degrades at most. With `when` it is a notice."],
  'defect-in-request': ['notice', "Instances match a defect's `when`, and the estate runs no fixed version."],
  'dependency-blocked': ['blocks or degrades', 'The API composes another API that is blocked. It degrades if only some requests do.'],
  'common-cause': ['blocks', "No instance is healthy or unknown, and at least two fail alike, whatever their error says. Requesters' mistakes, and instances that are held at an older Composition revision, do not count."],
  'instances-failing': ['degrades or notice', "Instances are failing or silent. It degrades at 20% of those that have finished provisioning, if the three newest fail, or if the newest fails for a cause that is not its request's. Requesters' mistakes do not count."],
  'status-write-denied': ['degrades', 'RBAC does not let a controller write status.'],
  'finalizers-denied': ['notice', 'RBAC does not let a controller set finalizers.'],
  'compose-denied': ['notice or worse', 'Crossplane or kro may not manage a kind that it composes. It blocks if every new request needs that kind, and degrades once an instance fails with an informer timeout.'],
  'deletion-stuck': ['notice', 'A request or a child has been deleting for longer than the grace period.'],
  'status-not-offered': ['notice', 'The kind has no status, so no instance can be shown to be healthy.'],
  'health-unknown': ['notice', "No health rule can judge a kind in the instances, or the register's rule fails on that kind."],
  'credential-exposure': ['notice', 'Someone who cannot read Secrets can read the credential that a narrowing `exposes`.'],
  'hidden-failure': ['notice', 'The request says Ready, but an object composed for it is failing.'],
  'retry-loop': ['notice', 'A 4xx error other than 408, 409 and 429 has lasted longer than the grace period, and its controller still retries.'],
  'pin-drift': ['notice', "A package's active revision is not the pinned one."],
  'pin-unverifiable': ['notice', 'The pin cannot be compared with what runs: one is a tag and the other a digest, or the pin is a template that was not rendered.'],
  'schema-drift': ['notice', "The estate's scope, names or schema differ from Git's in more than descriptions, or the served CRD's `spec` differs from its XRD's."],
  'version-deprecated': ['notice', 'The estate serves a deprecated version of the API.'],
  'delivery-stuck': ['notice', 'Flux or Argo CD is not applying a change from Git. It replaces `pin-drift` and `schema-drift`.'],
  'unreadable': ['notice', 'Something that the verdict depends on could not be read.'],
  'check-failed': ['notice', "A module's check threw, or returned an invalid result."],
};

// prettier-ignore
export const REASON_CODES: Codes<PreflightReason['code']> = {
  'api-blocked': ['blocks', 'The verdict is `blocked`. An edit only gets a warning.'],
  'api-not-installed': ['blocks', 'The verdict is `not-installed`.'],
  'estate-unknown': ['blocks', 'The verdict is `unknown`.'],
  'schema': ['blocks', "The request breaks the estate's schema, has an unknown field, or has invalid metadata."],
  'rule': ['blocks', 'A CEL validation rule is false, or reads a field that is not set.'],
  'composition': ['blocks', '`compositionRef` or `compositionSelector` selects no usable Composition, and the XRD enforces none.'],
  'credential-literal': ['blocks', 'A key or a value holds a secret. A value that is declared to be a name only gets a warning.'],
  'defect': ["the defect's", "The request matches a defect's `when`, and the estate runs no fixed version."],
  'dry-run': ['blocks', "The estate's API server refused a dry run."],
  'not-allowed': ['blocks', 'The user may not make requests in that namespace.'],
  'old-data': ['warns', "The estate's snapshot is over a day old."],
  'composition-ambiguous': ['warns', 'Several Compositions fit a new request, so Crossplane would pick one at random.'],
  'api-unproven': ['warns', 'The verdict is `unproven`.'],
  'api-degraded': ['warns', 'The verdict is `degraded`.'],
  'narrowing': ['warns', 'The API has a narrowing.'],
  'caution': ['warns', 'An open record says not to use the API, or a field that the request sets.'],
  'version-deprecated': ['warns', "The request's `apiVersion` is deprecated on the estate."],
  'exists': ['warns', "A create uses the name of an existing instance. The portal tells only users who may see that namespace's instances."],
  'not-applied': ['warns', "The estate's GitOps tool would skip the request's file, or would not prune a deleted object."],
  'unchecked': ['warns', 'Something could not be checked, so the estate may still refuse the request.'],
};

// prettier-ignore
export const REQUEST_STAGES: Record<RequestProgress['stage'], string> = {
  'open': 'The pull request is open.',
  'closed': 'The pull request was closed without a merge.',
  'unconfirmed': 'Opening the pull request was interrupted, and the portal is finishing it.',
  'not-opened': 'Opening the pull request was interrupted, and none was opened.',
  'conflict': 'The pull request has a conflict that the portal cannot rebase. Send the request again.',
  'awaited': 'The portal opened no pull request, as with a download. The request is followed once it reaches the estate.',
  'merged': 'The pull request has merged, and the change has not reached the estate yet.',
  'stuck': 'Merged, but Flux or Argo CD is stuck or does not prune, a kustomization or an Application leaves the file out, or after 15 minutes nothing applies its folder.',
  'arrived': 'The object is on the estate, and its status does not show the outcome.',
  'progressing': 'The instance is provisioning.',
  'ready': 'The instance is healthy.',
  'failing': 'The instance is failing. The root cause, the actor and the next step are shown.',
  'deleting': 'The instance is being deleted.',
  'gone': 'The instance no longer exists.',
  'superseded': 'A later request for the same object has reached the estate.',
  'unknown': 'The estate or the Git host cannot be read, the snapshot is older than the request, or nothing shows whether an edit of labels or annotations has arrived.',
};

// prettier-ignore
export const CHANGE_CODES: Codes<Change['code']> = {
  'becomes-blocked': ['breaks', 'The verdict would become `blocked`.'],
  'request-invalid': ['breaks', 'Existing requests pass the old schema and fail the new one. There is one change for each `field` and `rule`, with a `count` and the first 1,000 `requests`.'],
  'api-removed': ['breaks or notice', "An API's definition is removed or replaced, or its claim is dropped. That breaks if it has instances."],
  'update-refused': ['breaks', 'The API server or kro would refuse the new definition or Composition.'],
  'composition-removed': ['breaks or notice', 'A Composition is removed or renamed. That breaks if an instance uses it.'],
  'kind-refused': ['breaks', 'The API starts composing a kind that the estate does not serve, that its controller may not manage, or that has the wrong scope.'],
  'version-removed': ['breaks or notice', 'A version is removed. That breaks if it is in use. Every instance uses the stored version.'],
  'definition-unreadable': ['breaks', 'A definition, Composition, pin or overlay can no longer be read.'],
  'unblocks': ['improves', 'The change lifts the last block.'],
  'resources-destroyed': ['notice', 'A Composition stops composing a kind, and the provider would destroy what instances have of it. The summary says so.'],
  'becomes-degraded': ['notice', 'The verdict would become `degraded`.'],
  'block-added': ['notice', 'A blocked API gains another block.'],
  'block-lifted': ['notice', 'A block is lifted, and another remains.'],
  'field-pruned': ['notice', 'A field is removed from the schema. The requests that set it are named.'],
  'default-changed': ['notice', 'A field gains, loses or changes its default.'],
  'schema-tighter': ['notice', 'A bound, pattern or rule is new or stricter, and no checked request fails it.'],
  'schema-looser': ['notice', 'A field is added or made optional, or a bound or a rule is eased.'],
  'composition-changed': ['notice', 'A Composition or a kro graph is added or edited. It says how many instances take the change, and what they would lose.'],
  'definition-changed': ['notice', 'A definition changes in some other way, such as a description or its default Composition.'],
  'api-added': ['notice', 'An API is added.'],
  'version-added': ['notice', 'A version is added.'],
  'narrowing-added': ['notice', 'A narrowing is added to the register.'],
  'defect-added': ['notice', 'A defect is added to the register.'],
  'pin-changed': ['notice', "A package's pin changes."],
  'not-checked': ['notice', 'An estate, a file, a request or a rule could not be read or evaluated.'],
};

// prettier-ignore
export const AUTHORITIES: Record<z.infer<typeof authoritySchema>, string> = {
  'kubernetes-rbac': 'Kubernetes RBAC. A role fixes it.',
  'kubernetes-authn': 'Kubernetes authentication.',
  'kubernetes-admission': 'Kubernetes admission control.',
  'aws-sts': 'AWS sign-in.',
  'aws-iam': 'AWS permissions.',
  'azure-entra': 'Azure sign-in.',
  'azure-rbac': 'Azure permissions.',
  'gcp-iam': 'Google Cloud sign-in or permissions.',
  'credential-chain': 'An SDK that found no credential.',
  'vault': "Vault's access rules.",
  'postgresql': "PostgreSQL's access rules.",
  'kafka': "Kafka's access rules.",
  'rabbitmq': "RabbitMQ's access rules.",
  'redis': "Redis's access rules.",
  'camunda': "Camunda's access rules.",
  'argo-cd': "Argo CD's projects or RBAC.",
  'grafana': "Grafana's roles or tokens.",
  'github': "GitHub's permissions or tokens.",
  'registry': 'An image or package registry.',
  'network': 'A network fault.',
  'filesystem': "A file's permissions.",
  'none': 'Not a denial: a conflict, a validation error or a rate limit.',
  'unknown': 'The message does not say who refused.',
};
