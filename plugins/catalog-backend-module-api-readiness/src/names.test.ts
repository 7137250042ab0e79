import { KubernetesValidatorFunctions } from '@backstage/catalog-model';
import fc from 'fast-check';
import { entityName } from './names';

describe('entityName', () => {
  it('keeps a name that is valid', () => {
    expect(entityName('buckets.example.org')).toBe('buckets.example.org');
  });

  it('is valid, and differs for inputs that the catalog would take for the same', () => {
    fc.assert(
      fc.property(
        fc.string({ minLength: 1, maxLength: 120, size: 'max' }),
        text => {
          const inputs = new Set([
            text,
            text.toUpperCase(),
            text.toLowerCase(),
            `${text}!`,
            entityName(text),
          ]);
          const names = [...inputs].map(entityName);
          expect(
            names.filter(
              name => !KubernetesValidatorFunctions.isValidObjectName(name),
            ),
          ).toEqual([]);
          expect(new Set(names.map(name => name.toLowerCase())).size).toBe(
            inputs.size,
          );
        },
      ),
      { seed: 5, numRuns: 500 },
    );
  });
});
