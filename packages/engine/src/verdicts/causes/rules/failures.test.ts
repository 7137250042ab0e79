import { warnsAgainstRbac } from 'backstage-plugin-api-readiness-common/internal';
import { explain } from './__testUtils__/messages';

const API = 'https://api.github.com/repos/kiln/glazes';
const composing = (error: string) =>
  `cannot compose resources: cannot apply composed resource "oven": Oven.kiln.example.org "a" is invalid: ${error}`;

// An error, its cause or authority, who acts, and a part of what is said.
it.each([
  [
    `POST ${API}/hooks: 422 Validation Failed [{Message:Hook already exists on this repository}]`,
    'github-request-invalid',
    undefined,
    'refuses the webhook',
  ],
  [
    'gh: Unprocessable Entity (HTTP 422)',
    'github-request-invalid',
    undefined,
    '"errors"',
  ],
  [
    'POST https://api.github.com/orgs/kiln/repos: 422 name already exists on this account',
    'name-taken',
    undefined,
    'another name',
  ],
  [
    `GET ${API}/hooks/7: 404 Not Found []`,
    'not-found-or-hidden',
    undefined,
    'Webhooks permission',
  ],
  [
    `PUT ${API}/environments/live: 404 Not Found`,
    'not-found-or-hidden',
    undefined,
    'may not see',
  ],
  [
    'GET https://git.example.org/api/v4/projects/9/hooks: 404 {message: 404 Project Not Found}',
    'not-found-or-hidden',
    undefined,
    'may not see',
  ],
  [
    'remote: Repository not found.',
    'not-found-or-hidden',
    undefined,
    'may not see',
  ],
  [
    'UPGRADE FAILED: another operation (install/upgrade/rollback) is in progress',
    'helm-operation-pending',
    'platform',
    'helm rollback',
  ],
  [
    'release oven is stuck in pending-install',
    'helm-operation-pending',
    'platform',
    'helm history',
  ],
  [
    'UPGRADE FAILED: "oven" has no deployed releases',
    'helm-never-deployed',
    'platform',
    'uninstall',
  ],
  [
    'WebIdentityErr: failed fetching WebIdentity token, caused by: unable to read file at /tmp/t',
    'credential-chain',
    'platform',
    'no workload identity token',
  ],
  [
    'open /var/run/secrets/azure/tokens/azure-identity-token: no such file or directory',
    'credential-chain',
    'platform',
    'no workload identity token',
  ],
  [
    'AZURE_FEDERATED_TOKEN_FILE is not set',
    'credential-chain',
    'platform',
    'no workload identity token',
  ],
  [
    'metadata: GCE metadata "instance/service-accounts/default/identity" not defined',
    'credential-chain',
    'platform',
    'Workload Identity',
  ],
  [
    composing('[spec.fuel: Required value, spec.door: Required value]'),
    'composed-field-missing',
    'platform',
    'leaves out spec.fuel, which the Oven',
  ],
  [
    composing(
      'spec: Invalid value: "object": spec.forProvider.fuel is a required parameter',
    ),
    'composed-field-missing',
    'platform',
    'spec.forProvider.fuel',
  ],
  [
    'cannot apply composed resource "oven": failed to create typed patch object: .spec.feul: field not declared in schema',
    'composed-field-unknown',
    'platform',
    'spec.feul',
  ],
  [
    composing('spec.fuel: Unsupported value: "peat"'),
    'composed-value-invalid',
    undefined,
    'spec.fuel of the Oven',
  ],
  [
    composing('spec.fuel: Invalid value: "gas": field is immutable'),
    'field-immutable',
    undefined,
    'spec.fuel',
  ],
  [
    'Oven.kiln.example.org "a" is invalid: spec.fuel: Required value',
    'none',
    undefined,
    'Correct the field',
  ],
  [
    "ERROR CODE: VaultAlreadyExists: The vault name 'kiln' is already in use.",
    'name-taken',
    'requester',
    'Choose another',
  ],
  [
    'Code="AlreadyInUse" Message="The registry DNS name kiln.azurecr.io is already in use."',
    'name-taken',
    'requester',
    'Choose another',
  ],
  [
    "NameAlreadyExists: The name 'kiln.database.windows.net' already exists.",
    'name-taken',
    'requester',
    'Choose another',
  ],
  [
    'the name "kiln" is taken: names must be globally unique',
    'name-taken',
    'requester',
    'Choose another',
  ],
  [
    'Code="Conflict" Message="The name kiln is already in use in this resource group."',
    'none',
    undefined,
    'conflict',
  ],
  [
    'GET https://example.org/glazes: 404 Not Found',
    'none',
    undefined,
    'not found',
  ],
  [
    'open /etc/kiln/token: no such file or directory',
    'none',
    undefined,
    'not found',
  ],
])('%s', (error, id, actor, says) => {
  const { causeId, authority, summary, cause, fix, ...rest } = explain(error);
  expect([causeId ?? authority, rest.actor]).toEqual([id, actor]);
  expect([summary, cause, fix].join(' ')).toContain(says);
});

it.each(['the kiln went cold', 'thing not found', 'context deadline exceeded'])(
  'rules out no permission for: %s',
  error => {
    const { rbacWillNotFix, fix } = explain(error);
    expect(rbacWillNotFix).toBe(false);
    expect(fix).not.toMatch(/permission/);
  },
);

it.each([
  ['api error VpcLimitExceeded: too many', false],
  ['dial tcp 10.0.0.1:5432: connect: connection refused', false],
  [`POST ${API}/hooks: 403 Resource not accessible by integration`, true],
])('for %s, warns against trying RBAC: %s', (error, warns) => {
  expect(warnsAgainstRbac(explain(error))).toBe(warns);
});
