import { nextStep } from 'backstage-plugin-api-readiness-common/internal';
import { frameworkOf } from '../../ecosystems';
import { conditionDetails } from '../details';
import type { Check } from '../types';
import { definitionEvents } from './definitionEvents';

export const notEstablished: Check = ({ view, installed, team }) => {
  if (!installed) return [];
  const { installFault, definitionName } = frameworkOf(installed.definition);
  const fault = installFault(installed, view);
  if (!fault) return [];
  // A fault without conditions is not in the definition itself.
  const details = fault.conditions
    ? [
        ...definitionEvents(installed.definition, view),
        ...(conditionDetails(definitionName, fault.conditions) ?? []),
      ]
    : [];
  return [
    {
      code: 'not-established',
      effect: 'blocks',
      message: fault.message,
      ...nextStep(team, fault.action),
      details: details.length > 0 ? details : undefined,
    },
  ];
};
