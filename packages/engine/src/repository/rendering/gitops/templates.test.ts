import fc from 'fast-check';
import { fill, flatten } from './templates';

const parameters = new Map(
  flatten({ name: 'Prod_EU', path: { segments: ['envs', 'prod'] } }),
);
const go = (text: string, isWhole = true) =>
  fill(text, parameters, { isGo: true, isWhole });

it.each([
  ['{{ .name }}', 'Prod_EU'],
  ['{{- .name | lower | replace "_" "." -}}', 'prod.eu'],
  ['{{ normalize .name }}', 'prod-eu'],
  ['{{ index .path.segments 1 }}', 'prod'],
  ['{{ .tier | default "small" }}', 'small'],
  ['{{ .tier }}', '{{ .tier }}'],
  ['{{ .name | sha256sum }}', '{{ .name | sha256sum }}'],
  ['{{ if .name }}a{{ end }}', '{{ if .name }}a{{ end }}'],
])('makes %s into %s', (text, expected) => expect(go(text)).toBe(expected));

it('takes no default for a parameter that the hub may hold', () => {
  expect(go('{{ .tier | default "small" }}', false)).toContain('{{');
});

it('gives text for any pipeline', () => {
  const words = [
    '.name',
    '.no',
    '|',
    'index',
    'default',
    'replace',
    'lower',
    '"',
    '"a"',
    '0',
  ];
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom(...words), { maxLength: 6 }),
      parts => {
        expect(go(`{{ ${parts.join(' ')} }}`)).not.toContain('undefined');
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});
