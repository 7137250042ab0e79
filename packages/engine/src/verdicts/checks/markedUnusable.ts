import { nextStep } from 'backstage-plugin-api-readiness-common/internal';
import { asSentence } from '../../util/strings/phrases';
import type { RulingCheck } from '../types';

export const markedUnusable: RulingCheck = ({ api, team }) =>
  api.settings.unusable
    ? [
        {
          code: 'marked-unusable',
          effect: 'blocks',
          message: `Its owner has marked it unusable: ${asSentence(api.settings.unusable)}`,
          ...nextStep(
            team,
            'remove "unusable" from the register once it can be used.',
          ),
        },
      ]
    : [];
