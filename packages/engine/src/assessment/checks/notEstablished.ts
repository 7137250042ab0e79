import { nextStep } from 'backstage-plugin-api-readiness-common/internal';
import { frameworkOf } from '../../frameworks';
import { conditionDetails } from '../details';
import type { Check } from '../types';

export const notEstablished: Check = ({ view, installed, team }) => {
  if (!installed) return [];
  const { installFault, definitionName } = frameworkOf(installed.definition);
  const fault = installFault(installed, view);
  if (!fault) return [];
  return [
    {
      code: 'not-established',
      effect: 'blocks',
      message: fault.message,
      ...nextStep(team, `${fault.action}`),
      details: conditionDetails(definitionName, fault.conditions ?? []),
    },
  ];
};
