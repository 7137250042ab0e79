import { plantedKey } from 'api-readiness-test-support';
import { describeFailure, KubeError } from './errors';

describe('describeFailure', () => {
  it('redacts an error before it cuts it', () => {
    const key = plantedKey();
    const padding = 'word '.repeat(390);
    const { detail } = describeFailure(
      new KubeError(500, `${padding}${key.base64}`),
    );
    expect(detail).toBe(`500: ${padding}[redacted]`);
  });
});
