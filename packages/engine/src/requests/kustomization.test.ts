import { addResource, removeResource } from './kustomization';

describe('a kustomization', () => {
  it.each([
    ['resources: [a.yaml, c.yaml]\n', 'resources: [a.yaml, b.yaml, c.yaml]\n'],
    [
      'resources:\n- c.yaml\n- a.yaml\n',
      'resources:\n- c.yaml\n- a.yaml\n- b.yaml\n',
    ],
    ['resources: [] # none\n', 'resources: # none\n  - b.yaml\n'],
    ['namespace: team\n', 'namespace: team\nresources:\n  - b.yaml\n'],
    ['resources: [./b.yaml]\n', 'resources: [./b.yaml]\n'],
  ])('lists a file once, in %j', (text, expected) =>
    expect(addResource(text, 'b.yaml')).toBe(expected),
  );

  it('drops a file however its path is written', () =>
    expect(
      removeResource(
        'resources:\n  - ./b.yaml\n  # Kept\n  - a.yaml\n',
        'b.yaml',
      ),
    ).toBe('resources:\n  # Kept\n  - a.yaml\n'));
});
