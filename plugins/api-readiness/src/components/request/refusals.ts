import {
  countOf,
  describeReason,
  formatPath,
  type PreflightReason,
} from 'backstage-plugin-api-readiness-common/internal';
import { invalidInputs } from './yaml';

/**
 * The lines for the scaffolder's list of errors. The inputs show each refusal themselves, so those are only
 * counted. The estate's dry run is the exception, since it does not run while the user types.
 */
export async function refusalsOf(
  request: unknown,
  check: () => Promise<{ reasons: PreflightReason[] }>,
): Promise<string[]> {
  const broken = invalidInputs(request);
  if (broken.length > 0)
    return broken.map(({ path, fault }) => `${formatPath(path)}: ${fault}`);
  const { reasons } = await check();
  const refusals = reasons.filter(({ effect }) => effect === 'blocks');
  const dryRunRefusals = refusals.filter(({ code }) => code === 'dry-run');
  if (dryRunRefusals.length > 0 || refusals.length === 0)
    return dryRunRefusals.map(describeReason);
  return [`has ${countOf(refusals.length, 'problem')} to correct.`];
}
