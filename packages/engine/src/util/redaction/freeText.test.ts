import { seededPatterns } from 'api-readiness-test-support';
import fc from 'fast-check';
import { projectText } from '../../ecosystems/health/projectStatus';
import { createPatternRedactor } from './configured';
import { hideFreeText } from './freeText';
import { mayBeSameText } from './mark';
import { redactBuiltIn } from './redact';

const everything = createPatternRedactor(['.*']);

describe('a configured pattern', () => {
  it('changes nothing the second time, and leaves a text that can be told from others', () => {
    const text = fc.string({
      unit: fc.constantFrom(...'aeB1 .:-\n'),
      maxLength: 40,
    });
    fc.assert(
      fc.property(
        fc.array(fc.constantFrom(...seededPatterns(21, 200)), { maxLength: 2 }),
        text,
        (patterns, original) => {
          const hide = createPatternRedactor(patterns);
          const once = hide(original);
          expect([hide(once), mayBeSameText(once, original)]).toEqual([
            once,
            true,
          ]);
        },
      ),
      { seed: 21, numRuns: 1000 },
    );
    expect(mayBeSameText('disk [redacted] is full', 'disk a is gone')).toBe(
      false,
    );
  });

  it('misses no part of a secret that the cut of a long message goes through', () => {
    const hide = createPatternRedactor(['acme_Z{32}']);
    const secret = `acme_${'Z'.repeat(32)}`;
    for (let shift = 0; shift < 40; shift += 3) {
      const edge = '. '.repeat(2000).slice(shift);
      const cut = projectText(
        `${edge}${secret}${'. '.repeat(500)}${secret}${edge}`,
        redactBuiltIn,
      );
      expect(hide(cut!)).not.toContain('Z');
    }
  });

  it("takes a schema's prose, and leaves its names, values and rules", () => {
    const schemaWith = (prose: string) => ({
      type: 'object',
      description: prose,
      required: ['title'],
      default: { title: 'kept' },
      'x-kubernetes-validations': [
        { rule: 'self.a', reason: 'FieldValueInvalid', message: prose },
      ],
      properties: {
        title: { type: 'string', enum: ['a'], pattern: '^a$' },
        labels: { type: 'object', description: prose },
      },
    });
    expect(
      hideFreeText({ kind: 'Widget', schema: schemaWith('Words') }, everything),
    ).toEqual({
      kind: 'Widget',
      schema: schemaWith('[redacted]'),
    });
  });

  it('takes from advice the words that it took from the error', () => {
    const detail = {
      error: 'user "vault/zebra7" cannot get pods',
      diagnosis: 'zebra7 may not get pods.',
      action: 'Bind a role to zebra7.',
      fix: { manifest: 'name: zebra7' },
    };
    expect(
      hideFreeText({ details: [detail] }, createPatternRedactor(['vault/\\w+']))
        .details,
    ).toEqual([
      {
        error: 'user "[redacted]" cannot get pods',
        diagnosis: '[redacted] may not get pods.',
        action: 'Bind a role to [redacted].',
        fix: { manifest: 'name: [redacted]' },
      },
    ]);
  });
});
