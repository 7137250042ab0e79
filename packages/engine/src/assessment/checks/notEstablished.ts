import type { Finding } from 'backstage-plugin-api-readiness-common';
import { COMPOSITION } from '../../model/kinds';
import { conditionDetails } from '../details';
import type { Check } from '../types';

export const notEstablished: Check = ({ api, view, installed, team }) => {
  if (!installed) return [];
  const { definition, conditions } = installed;
  const name = definition.type.toUpperCase();
  const required = definition.compositeKind
    ? ['Established', 'Offered']
    : ['Established'];
  const unmet = required.find(
    type => !conditions.some(c => c.type === type && c.status === 'True'),
  );
  const blocks = (message: string, step: string): Finding => ({
    code: 'not-established',
    effect: 'blocks',
    message,
    next: `${team}: ${step}`,
  });

  // An XRD keeps an old Established=True when its CRD can no longer be made.
  if (unmet || view.kind(api)?.served === false) {
    const message = unmet
      ? `Its ${name} is installed but not ${unmet}, so the estate accepts no requests.`
      : `Its ${name} is installed, but the estate does not serve ${api.kind}.`;
    const details = conditionDetails(
      name,
      conditions.filter(
        ({ status, type }) => status !== 'True' && type !== 'Terminating',
      ),
    );
    return [
      {
        ...blocks(
          message,
          `read the ${name}'s conditions and Warning events, and correct it.`,
        ),
        details,
      },
    ];
  }
  if (
    definition.type === 'xrd' &&
    !view.errorOf(COMPOSITION) &&
    view.compositionsOf(definition).length === 0
  ) {
    return [
      blocks(
        'It has no Composition on this estate, so a request would create nothing.',
        `install a Composition for ${definition.compositeKind ?? api.kind}.`,
      ),
    ];
  }
  return [];
};
