import { nextStep } from 'backstage-plugin-api-readiness-common/internal';
import { frameworkOf } from '../../ecosystems';
import { objectKey } from '../../model/EstateView';
import { conditionDetails } from '../details';
import { diagnoseSetup } from '../diagnoseSetup';
import { ERROR_GRACE_PERIOD } from '../trees/judgeTree';
import type { Check } from '../types';
import { definitionEvents } from './definitionEvents';

export const notEstablished: Check = context => {
  const { view, installed, clock } = context;
  if (!installed) return [];
  const { installFault, definitionName, definitionKind } = frameworkOf(
    installed.definition,
  );
  const fault = installFault(installed, view);
  if (!fault) return [];
  const { message, action, conditions } = fault;
  const failed = conditions?.filter(({ status }) => status === 'False') ?? [];
  // A fault without conditions is not in the definition itself.
  const events = conditions ? definitionEvents(installed.definition, view) : [];
  const createdAt = view.resource(
    objectKey({ ...definitionKind, name: installed.name }),
  )?.createdAt;
  const isNew =
    createdAt !== undefined && !clock.hasLasted(createdAt, ERROR_GRACE_PERIOD);
  if (isNew && conditions && failed.length + events.length === 0)
    return [
      {
        code: 'installing',
        effect: 'notice',
        message: `Its ${definitionName} has just been applied, and is not ready yet.`,
        ...nextStep('No action yet', 'wait for it to be established.'),
      },
    ];

  // A condition that is Unknown only waits for one that is False.
  const details = [
    ...(conditionDetails(definitionName, failed) ?? []),
    ...events,
    ...(conditionDetails(
      definitionName,
      failed.length > 0 ? [] : (conditions ?? []),
    ) ?? []),
  ];
  const otherwise = details.some(({ error }) => error)
    ? `fix the error that the ${definitionName} reports.`
    : action;
  return [
    {
      code: 'not-established',
      effect: 'blocks',
      message,
      ...diagnoseSetup(details, { otherwise }, context),
    },
  ];
};
