import { Audience } from './Audience';

describe('Audience', () => {
  it('slows a crowd down, and not one viewer who asks a lot', () => {
    const audience = new Audience();
    for (let index = 0; index < 200; index++) audience.note('same');
    expect(audience.pace()).toBeUndefined();
    for (let index = 1; index < 200; index++) audience.note(`${index}`);
    expect(audience.pace()).toBe(13_875);
  });
});
