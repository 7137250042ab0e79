import {
  ESCALATION_LABELS,
  factsOfDiagnosis,
  RBAC_WILL_NOT_FIX,
  warnsAgainstRbac,
  type Diagnosis,
} from 'backstage-plugin-api-readiness-common/internal';
import type { Stream } from '../io';
import { table, wrap } from './layout';

/** A diagnosis, as text. Commands and manifests are never wrapped, so that they can be pasted. */
export function formatDiagnosis(
  diagnosis: Omit<Diagnosis, 'note'>,
  stream: Stream,
): string {
  const {
    summary,
    cause,
    likelyCauses,
    estateCheck,
    commands,
    fix,
    fixManifest,
    escalate,
    rollback,
    otherDenials = [],
  } = diagnosis;
  const width = Math.min(stream.columns ?? 100, 120);
  const prose = (...texts: string[]) =>
    texts.flatMap(text => wrap(text, 2, width));
  const bullets = (texts: string[]) => prose(...texts.map(text => `- ${text}`));
  const facts = Object.entries(factsOfDiagnosis(diagnosis));
  const sections: [string, string[] | undefined][] = [
    [
      cause ? 'Cause' : 'Likely causes',
      cause ? prose(cause) : bullets(likelyCauses),
    ],
    [
      `On ${estateCheck?.estate}`,
      estateCheck && [
        ...prose(estateCheck.summary),
        ...bullets(estateCheck.nearMisses),
      ],
    ],
    [
      'To confirm it',
      commands.flatMap(({ purpose, command }) => [
        `  # ${purpose}`,
        `  ${command}`,
      ]),
    ],
    [
      'Minimal fix',
      [
        ...prose(
          warnsAgainstRbac(diagnosis) ? `${RBAC_WILL_NOT_FIX} ${fix}` : fix,
        ),
        ...(fixManifest ? ['', fixManifest.trimEnd()] : []),
      ],
    ],
    [
      'Escalation',
      escalate && prose(`${ESCALATION_LABELS[escalate.to]}. ${escalate.when}`),
    ],
    ['Rollback', prose(rollback)],
  ];
  const blocks = [
    wrap(summary, 0, width),
    facts.length > 0
      ? table(facts.map(([label, value]) => [`  ${label}`, value]))
      : [],
    ...sections.map(([title, lines]) =>
      lines?.length ? [title, ...lines] : [],
    ),
    ...otherDenials.map((other, index) => [
      `-- Denial ${index + 2} of ${otherDenials.length + 1}`,
      formatDiagnosis(other, stream),
    ]),
  ];
  return blocks
    .filter(lines => lines.length > 0)
    .map(lines => lines.join('\n'))
    .join('\n\n');
}
