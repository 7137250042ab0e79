import { CONNECTION_API, demoFiles, NOW } from 'api-readiness-test-support';
import type { OwnerAction } from 'backstage-plugin-api-readiness-common';
import { diffLines } from 'diff';
import fc from 'fast-check';
import { planAction } from '../changes/actions/planAction';
import type { SeenProof } from '../history/evidence/proofs';
import { buildPlatform } from '../repository/buildPlatform';
import type { Platform, RepositoryReading } from '../repository/types';
import { redact } from './judge';

export const REGISTER = 'api-readiness.yaml';
export const api = CONNECTION_API;
export const files = demoFiles();
export const TASK = Object.keys(files).find(path => /plat-31/i.test(path))!;

export const saving = fc.record({
  bom: fc.boolean(),
  crlf: fc.boolean(),
  bare: fc.boolean(),
});
export const saved = (
  text: string,
  { bom, crlf, bare }: Record<string, boolean>,
) =>
  (bom ? '\uFEFF' : '') +
  (bare ? text.trimEnd() : text).replaceAll('\n', crlf ? '\r\n' : '\n');
export const words = fc
  .array(
    fc.oneof(
      fc.constantFrom(
        ': ',
        ' #',
        '\n',
        '- ',
        '"',
        "'",
        'yes',
        '1e3',
        '*a',
        '{',
        '\n---\n',
        '\n## Acceptance Criteria\n',
        '\n- [ ] #9 x',
        '\n<!-- SECTION:NOTES:END -->\n',
        'é',
      ),
      fc.string({ maxLength: 5 }),
    ),
    { minLength: 1, maxLength: 6 },
  )
  .map(parts => parts.join('').trim())
  .filter(Boolean);
export const removedLines = (before: string, after: string) =>
  diffLines(`${before}\n`, `${after}\n`).flatMap(part =>
    part.removed ? part.value.trimEnd().split('\n') : [],
  );
export const connectionIn = ({ apis }: Platform) =>
  apis.find(({ id }) => id === CONNECTION_API)!;

export function planOn(
  readings: RepositoryReading[],
  action: OwnerAction,
  proofs: SeenProof[] = [],
) {
  const platform = buildPlatform(readings);
  return planAction(action, {
    platform,
    readings,
    redact,
    proofs,
    statuses: [],
    reviews: new Map(),
    now: NOW,
  });
}
