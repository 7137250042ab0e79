import {
  nextStep,
  type Change,
  type Finding,
  type Readiness,
} from 'backstage-plugin-api-readiness-common/internal';
import type { PlatformApi } from '../repository/types';
import { about, AUTHOR, notChecked, type Sides } from './sides';

/** Identifies a finding across sides. A defect has one key, whether it is only unfixed or also observed. */
const keyOf = ({ code, defect, message }: Finding) =>
  defect ?? (code === 'marked-unusable' ? code : message);

const withEffect = ({ findings }: Readiness, effect: Finding['effect']) =>
  findings.filter(finding => finding.effect === effect);

function gained(
  { before, after }: Sides<Readiness>,
  effect: Finding['effect'],
): Finding[] {
  const known = new Set(withEffect(before, effect).map(keyOf));
  return withEffect(after, effect).filter(item => !known.has(keyOf(item)));
}

const reasons = (findings: Finding[]) =>
  findings.map(({ message }) => message).join(' ');

const AUTHORS_STEPS: Partial<Record<Finding['code'], string>> = {
  'package-unavailable':
    'pin each package that the API needs, under the name that the API refers to.',
  'compose-denied':
    "add a ClusterRole for those kinds to this change, with the label that aggregates it into the controller's role.",
};

/** The next step for the change's author, where a finding's own step is about the estate. */
export function stepFor({
  code,
  next,
  step,
}: Pick<Finding, 'code' | 'next' | 'step'>) {
  const action = AUTHORS_STEPS[code];
  return action ? nextStep(AUTHOR, action) : { next, step };
}

/** Why a finding might not apply after the change. Undefined if it is certain. */
export type Doubt = (
  finding: Pick<Finding, 'code' | 'defect'>,
) => string | undefined;

export function verdictChanges(
  api: PlatformApi,
  estate: string | undefined,
  readiness: Sides<Readiness>,
  doubtOf: Doubt,
): Change[] {
  const { before, after } = readiness;
  const subject = about(api, estate);
  const verdict = { from: before.verdict, to: after.verdict };
  const change = (
    code: Change['code'],
    effect: Change['effect'],
    message: string,
    cause?: Finding,
  ): Change[] => [
    {
      code,
      effect,
      ...subject,
      message,
      ...(cause && stepFor(cause)),
      verdict,
    },
  ];

  const blocks = gained(readiness, 'blocks');
  const sure = blocks.filter(finding => !doubtOf(finding));
  if (sure.length > 0)
    return before.verdict === 'blocked'
      ? change(
          'block-added',
          'notice',
          `This API is already blocked, and the change adds another cause. ${reasons(sure)}`,
          sure[0],
        )
      : change(
          'becomes-blocked',
          'breaks',
          `This API would be blocked. ${reasons(sure)}`,
          sure[0],
        );
  if (blocks.length > 0)
    return blocks.map(finding =>
      notChecked(
        `This API may become blocked. ${finding.message} ${doubtOf(finding)}`,
        subject,
      ),
    );
  if (after.verdict === 'unknown')
    return [
      notChecked(`This API's verdict is unknown. ${after.reason}`, subject),
    ];

  const lifted = gained({ before: after, after: before }, 'blocks').filter(
    finding => !doubtOf(finding),
  );
  if (lifted.length > 0 && after.verdict !== 'not-installed')
    return after.verdict === 'blocked'
      ? change(
          'block-lifted',
          'notice',
          `The change removes one cause, but this API stays blocked: ${after.reason}`,
        )
      : change(
          'unblocks',
          'improves',
          `This API would ${estate ? `be ${after.verdict}` : 'no longer be blocked'}. This block is lifted: ${reasons(lifted)}`,
        );
  const [worse] = gained(readiness, 'degrades');
  return worse && after.verdict === 'degraded' && before.verdict !== 'degraded'
    ? change(
        'becomes-degraded',
        'notice',
        `This API would be degraded. ${worse.message}`,
        worse,
      )
    : [];
}
