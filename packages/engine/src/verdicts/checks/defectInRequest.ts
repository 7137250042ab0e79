import {
  countOf,
  nextStep,
  REQUESTERS,
} from 'backstage-plugin-api-readiness-common/internal';
import { asSentence } from '../../util/strings/phrases';
import { groupEvidence } from '../details';
import { ruleKey } from '../planFor';
import type { Check } from '../types';

export const defectInRequest: Check = ({ api, view, instances, packages }) =>
  api.registeredDefects
    .filter(
      defect =>
        view.observation.rules.includes(ruleKey(api, defect)) &&
        !packages.runsFixOf(defect),
    )
    .flatMap(defect => {
      const matching = instances.notable.filter(instance =>
        instance.requestDefects.includes(defect.id),
      );
      if (matching.length === 0) return [];
      return {
        code: 'defect-in-request',
        effect: 'notice',
        message: `${countOf(matching.length, 'request runs', 'requests run')} into a known defect: ${asSentence(defect.title)}`,
        ...nextStep(
          REQUESTERS,
          'check that these requests do what you meant, and change them if not.',
        ),
        defect: defect.id,
        explanation: defect.explanation,
        ...groupEvidence(
          matching.map(instance => ({
            instance,
            summary: `Matches ${defect.when}`,
          })),
        ),
      };
    });
