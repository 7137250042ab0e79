import type { Advice, Family, Rule } from '../types';
import { admission } from './admission';
import { ROLLBACK } from './advice';
import { argoCd } from './argoCd';
import { awsIam } from './awsIam';
import { awsSts } from './awsSts';
import { azureEntra } from './azureEntra';
import { azureRbac } from './azureRbac';
import { kafka, rabbitmq } from './brokers';
import { camunda } from './camunda';
import { CLOUD_FAILURES } from './cloudFailures';
import { CONTROLLER_FAILURES } from './controllerFailures';
import { credentialChain } from './credentials';
import { postgresql, redis } from './databases';
import { filesystem } from './filesystem';
import { gcp } from './gcp';
import { GIT_HOST_FAILURES } from './gitHostFailures';
import { github } from './github';
import { grafana } from './grafana';
import { kubernetesAuthn } from './kubernetesAuthn';
import { kubernetesRbac } from './kubernetesRbac';
import { notDenials } from './notDenials';
import { OBJECT_FAILURES } from './objectFailures';
import { registry } from './registry';
import { SETUP_FAILURES } from './setupFailures';
import { firewalls, transport } from './transport';
import { unattributed } from './unattributed';
import { vault } from './vault';

/**
 * Errors quote one another, so the order decides: a webhook's reason may quote anything, a failed
 * credential chain quotes the refusal or the unreadable file behind it, and a chain that finds no
 * metadata service quotes a timeout.
 */
export const FAMILIES: Family[] = [
  admission,
  kubernetesRbac,
  firewalls,
  awsSts,
  awsIam,
  azureEntra,
  azureRbac,
  gcp,
  postgresql,
  kafka,
  rabbitmq,
  redis,
  camunda,
  vault,
  filesystem,
  credentialChain,
  argoCd,
  grafana,
  registry,
  github,
  kubernetesAuthn,
  transport,
  unattributed,
  notDenials,
];

/** The first that matches wins, so what stops a controller comes before what it says of one object. */
export const FAILURES: Rule[] = [
  ...CONTROLLER_FAILURES,
  ...SETUP_FAILURES,
  ...CLOUD_FAILURES,
  ...GIT_HOST_FAILURES,
  ...OBJECT_FAILURES,
];

export const NO_SIGN_OF_DENIAL: Advice = {
  authority: 'none',
  isInconclusive: true,
  summary:
    'The cause of this error is not known. The message shows no sign of a denial.',
  fix: 'Find the first error in the log of the controller or program that wrote this one, and explain that. If the message was cut short, try again with all of it.',
  rollback: ROLLBACK.cannotTell,
};
