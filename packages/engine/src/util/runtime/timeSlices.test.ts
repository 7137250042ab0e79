import { atOnce, inSlices } from './timeSlices';

/** Each step outlasts any slice. */
function* slowSteps(name: string, log: string[]) {
  for (let step = 0; step < 3; step++) {
    for (const until = performance.now() + 25; performance.now() < until;);
    yield log.push(name);
  }
  return name;
}

describe('inSlices', () => {
  it('gives one turn of the event loop to one piece of work, and takes them by turns', async () => {
    const log: string[] = [];
    let other = setImmediate(function turn() {
      log.push('|');
      other = setImmediate(turn);
    });
    const results = await Promise.all(
      ['a', 'b', 'c'].map(name => inSlices(slowSteps(name, log))),
    );
    clearImmediate(other);

    expect(results).toEqual(['a', 'b', 'c']);
    expect(log.join('').split('|').filter(Boolean)).toEqual([...'abcabcabc']);
  });

  it('goes on after a piece of work has thrown', async () => {
    function* failing() {
      yield* slowSteps('a', []);
      throw new Error('broken');
    }
    await expect(inSlices(failing())).rejects.toThrow('broken');
    expect(await inSlices(slowSteps('b', []))).toBe(atOnce(slowSteps('b', [])));
  });
});
