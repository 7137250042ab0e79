import {
  countOf,
  nextStep,
} from 'backstage-plugin-api-readiness-common/internal';
import { groupEvidence, rootCauseOf } from '../details';
import type { Check } from '../types';

export const hiddenFailure: Check = ({ instances, team, causes }) => {
  const hidden = instances.notable.filter(instance => instance.hiddenFailure);
  if (hidden.length === 0) return [];
  return [
    {
      code: 'hidden-failure',
      effect: 'notice',
      message: `${countOf(hidden.length, 'instance says', 'instances say')} Ready while something composed beneath is failing.`,
      ...nextStep(
        team,
        "tell the requesters, who see no error, and make the Composition's readiness follow its children.",
      ),
      ...groupEvidence(hidden.map(rootCauseOf), causes),
    },
  ];
};
