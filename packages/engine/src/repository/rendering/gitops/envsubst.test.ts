import fc from 'fast-check';
import { mappingsIn } from '../Tree';
import { envsubst, substitute } from './envsubst';

const values = new Map(
  Object.entries({ a: 'abcd', e: '', u: 'ABC', p: 'one/two/three' }),
);
const known = { values, hasUnknown: false };

// What kustomize-controller 1.9.4 wrote for each expression.
it.each(
  Object.entries({
    '${a}': 'abcd',
    '${no:=d}': 'd',
    '${no:-d}': 'd',
    '${no=d}': 'd',
    '${e:=d}': 'd',
    '${a:=d}': 'abcd',
    '${no:+d}': 'd',
    '${a:+d}': 'abcd',
    '${no:?d}': 'd',
    '${no:=x-${a}-y}': 'x-abcd-y',
    'x${no:=}': 'x',
    '${no:=http://a.b/c}': 'http://a.b/c',
    '$${a}': '${a}',
    a$$b: 'a$b',
    $a: '$a',
    '${a^}': 'Abcd',
    '${a^^}': 'ABCD',
    '${u,}': 'aBC',
    '${u,,}': 'abc',
    '${#a}x': '4x',
    '${a:1}': 'bcd',
    '${a:1:2}': 'bc',
    '${a: -2}': 'abcd',
    '${p#*/}': 'two/three',
    '${p##*/}': 'three',
    '${p%/*}': 'one/two',
    '${p%%/*}': 'one',
    '${p#one}': '/two/three',
    '${p/o/0}': '0ne/two/three',
    '${p//o/0}': '0ne/tw0/three',
    '${p/#one/1}': '1/two/three',
    '${p/%three/3}': 'one/two/3',
    '${p//\\//-}': 'one-two-three',
  }),
)('makes %s into %s', (written, expected) => {
  expect(envsubst(written, known)).toBe(expected);
});

it('leaves what is not known, and a default that an unseen source may override', () => {
  const unresolved = new Set<string>();
  const text = '${a} ${no} ${no:=d} ${e:=${no}}';
  expect(envsubst(text, { values, hasUnknown: true }, unresolved)).toBe(
    'abcd ${no} ${no:=d} ${e:=${no}}',
  );
  expect([...unresolved]).toEqual(['${no}', '${no:=d}', '${e:=${no}}']);
});

it('drops quotes first, and spares an object that opts out', () => {
  const text = `size: "\${no:=3}"\n---\nsize: \${a}\nmetadata: { labels: { kustomize.toolkit.fluxcd.io/substitute: disabled } }`;
  expect(mappingsIn(substitute(text, known))).toMatchObject([
    { size: 3 },
    { size: '${a}' },
  ]);
});

it('gives back any text whose dollars are escaped, and fails on none', () => {
  const pieces = [
    '$',
    '${',
    '}',
    'a',
    'p',
    'no',
    ':=',
    '#',
    '%',
    '/',
    '*',
    '[',
    '\\',
    ':',
    '1',
  ];
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom(...pieces), { maxLength: 12 }),
      parts => {
        const text = parts.join('');
        expect(
          envsubst(
            text.replaceAll('$', () => '$$'),
            known,
          ),
        ).toBe(text);
        expect(typeof envsubst(text, known)).toBe('string');
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});
