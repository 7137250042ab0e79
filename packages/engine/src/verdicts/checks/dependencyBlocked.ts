import {
  labelOfApi,
  nextStepOf,
} from 'backstage-plugin-api-readiness-common/internal';
import type { Check } from '../types';
import { isAlwaysComposed } from './composedKinds';

/** A request for this API becomes a request for each API that it composes. */
export const dependencyBlocked: Check = context =>
  context.dependencies.flatMap(({ api, kind, readiness }) => {
    const deciding = readiness.findings.find(({ isDeciding }) => isDeciding);
    if (readiness.verdict !== 'blocked' || !deciding) return [];
    const blocks = isAlwaysComposed(kind, context);
    return {
      code: 'dependency-blocked',
      effect: blocks ? 'blocks' : 'degrades',
      message: `${blocks ? 'It composes' : 'Some requests compose'} ${labelOfApi(api)}, which is blocked: ${deciding.message}`,
      ...nextStepOf(deciding),
      actor: deciding.actor,
      incident: deciding.incident,
    };
  });
