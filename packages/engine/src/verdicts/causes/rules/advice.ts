import { serviceAccountOf } from '../../access/request';
import type { Command, Escalation, Facts } from '../types';
import { check, known } from './shell';

export const ROLLBACK = {
  ifIdentityChanged:
    'A rollback helps only if a release changed the identity or began to make this call. It does not undo a change of policy.',
  ifCredentialChanged:
    'A rollback helps only if a release changed which credential is used. It does not bring back one that expired or was rotated.',
  ifManifestChanged:
    'A rollback helps if a release changed the manifest, but not if the rules around it changed.',
  ifAddressChanged:
    'A rollback helps only if a release changed the address, the proxy settings, the trusted certificates or a network policy.',
  no: 'A rollback is unlikely to help: the cause lies outside the release.',
  cannotTell:
    'The message does not show whether a rollback would help. It may, if this began with a release.',
};

export const toPlatform = (when: string): Escalation => ({
  to: 'platform',
  when,
});
export const toSecurity = (when: string): Escalation => ({
  to: 'security',
  when,
});
export const toOwner = (when: string): Escalation => ({
  to: 'dependency-owner',
  when,
});

export const refusedBy =
  (refuser: string) =>
  ({ identity, action, target }: Facts): string => {
    const caller = identity ?? 'the caller';
    return action
      ? `${refuser} refused ${action}${target ? ` on ${target}` : ''} to ${caller}.`
      : `${refuser} refused ${caller} access${target ? ` to ${target}` : ''}.`;
  };

export const notAcceptedBy =
  (refuser: string) =>
  ({ identity, subject }: Facts): string =>
    `${refuser} did not accept the credentials of ${identity ?? subject ?? 'the caller'}.`;

export const grantOnly =
  (means: string) =>
  ({ action, target }: Facts): string =>
    `Allow only ${action && !action.includes('*') ? action : 'the action that is needed'} on ${
      target && !target.includes('*')
        ? target
        : 'the resources that need it, by name'
    }, ${means}.`;

/** Shows which identity a pod was given, by names alone. */
export function workloadChecks({ subject }: Facts): (Command | undefined)[] {
  const account = serviceAccountOf(subject ?? '');
  const namespace = known(account?.namespace, 'namespace');
  return [
    check(
      "See the pod's service account, and whether a token volume was injected",
    )`kubectl get pod '<pod>' --namespace=${namespace} --output=jsonpath='{.spec.serviceAccountName} {.spec.volumes[*].name}'`,
    check(
      'See which cloud identity the service account names',
    )`kubectl get serviceaccount ${known(account?.name, 'service-account')} --namespace=${namespace} --output=jsonpath='{.metadata.annotations}'`,
  ];
}

export const SERVICE_ACCOUNT_SUBJECT =
  /(?<subject>system:serviceaccount:[a-z\d-]{1,63}:[a-z\d.-]{0,252}[a-z\d])/;
