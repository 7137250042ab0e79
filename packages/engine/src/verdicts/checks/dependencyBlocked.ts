import {
  labelOfApi,
  nextStepOf,
} from 'backstage-plugin-api-readiness-common/internal';
import type { RulingCheck } from '../types';

/** A request for this API becomes a request for each API that it composes. */
export const dependencyBlocked: RulingCheck = context =>
  context.dependencies.flatMap(({ api, isAlways, readiness }) => {
    const deciding = readiness.findings.find(({ isDeciding }) => isDeciding);
    if (readiness.verdict !== 'blocked' || !deciding) return [];

    return {
      code: 'dependency-blocked',
      effect: isAlways ? 'blocks' : 'degrades',
      message: `${isAlways ? 'It composes' : 'Some requests compose'} ${labelOfApi(api)}, which is blocked: ${deciding.message}`,
      ...nextStepOf(deciding),
      actor: deciding.actor,
      incident: deciding.incident,
    };
  });
