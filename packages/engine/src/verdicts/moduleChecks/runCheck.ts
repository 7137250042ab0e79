import {
  effectSchema,
  nextStep,
  type Finding,
  type Instance,
} from 'backstage-plugin-api-readiness-common/internal';
import { z } from 'zod';
import {
  projectLine,
  projectText,
} from '../../ecosystems/health/projectStatus';
import { validate } from '../../util/json/validate';
import { errorMessage, unique } from '../../util/json/values';
import { capDetails, MAX_DETAILS } from '../capDetails';
import { detailsOf, rootCauseOf } from '../details';
import type { CheckView, ReadinessCheck } from '../moduleCheckTypes';
import type { AssessmentExtensions } from '../types';
import { originalOf } from './view';

const MAX_FINDINGS = 10;
const MAX_TEXT_LENGTH = 500;
const MAX_WHO_LENGTH = 80;

/** A check's id, or one of its codes. */
export const slugSchema = z
  .string()
  .max(50)
  .regex(/^[a-z][a-z\d-]*$/);

const textSchema = z.string().trim().min(1);

const findingsSchema = z
  .array(
    z.strictObject({
      code: slugSchema,
      effect: effectSchema,
      message: textSchema,
      step: z.strictObject({
        who: textSchema.max(MAX_WHO_LENGTH),
        action: textSchema,
      }),
      instances: z.array(z.unknown()).default([]),
      details: z
        .array(
          z.strictObject({ summary: textSchema, error: z.string().optional() }),
        )
        .default([]),
    }),
  )
  .max(MAX_FINDINGS);

/** An instance kept from another API's view would be shown under the wrong permission. */
function instanceIn({ estate, api }: CheckView, given: unknown): Instance {
  const instance = originalOf(given);
  if (instance?.estate !== estate || instance.api !== api.id)
    throw new Error('Its result has an instance that is not from its view.');
  return instance;
}

function failure(id: string, error: unknown): Finding {
  return {
    code: 'check-failed',
    effect: 'notice',
    message: `The check "${id}" failed, so what it looks for is not known.`,
    ...nextStep(
      'Portal operator',
      'fix or remove the module that adds this check.',
    ),
    details: [
      {
        summary: `The error of "${id}"`,
        error: projectText(errorMessage(error)),
      },
    ],
  };
}

/** The findings of a module's check, or one notice if it throws or its result is not valid. */
export function runCheck(
  check: ReadinessCheck,
  view: CheckView,
  { causes }: AssessmentExtensions,
): Finding[] {
  const clean = (text: string) => projectLine(text, MAX_TEXT_LENGTH);
  try {
    return validate(findingsSchema, check.run(view), 'Its result').map(
      ({ code, effect, message, step, instances, details }): Finding => {
        const grouped = detailsOf(
          unique(instances).map(given => rootCauseOf(instanceIn(view, given))),
          causes,
        );
        const own = details.slice(0, MAX_DETAILS).map(({ summary, error }) => ({
          summary: clean(summary),
          error: projectText(error),
        }));
        const capped = capDetails(
          [...own, ...grouped],
          own.length + MAX_DETAILS,
        );
        const omitted =
          details.length - own.length + (capped.detailsOmitted ?? 0);
        return {
          code: `${check.id}/${code}`,
          effect,
          message: clean(message),
          ...nextStep(clean(step.who), clean(step.action)),
          ...(capped.details?.length && capped),
          detailsOmitted: omitted || undefined,
        };
      },
    );
  } catch (error) {
    return [failure(check.id, error)];
  }
}
