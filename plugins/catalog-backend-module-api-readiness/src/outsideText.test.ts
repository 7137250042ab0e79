import { parse } from 'yaml';
import { apiEntity } from './entities';
import { instanceEntity } from './instances';
import { inertDescription } from './outsideText';
import { templateEntities } from './template';

const defaults = { namespace: 'default', owner: 'group:default/platform' };
const apiWith = (text: string) => ({
  id: 'buckets.example.org',
  kind: text,
  group: 'example.org',
  type: 'xrd' as const,
  description: text,
  schema: {
    properties: {
      description: { description: text, $ref: 'https://example.org/s' },
    },
  },
});
const entitiesOf = api => [
  apiEntity(api, defaults),
  ...templateEntities([api], [], defaults),
  instanceEntity({ api: api.id, estate: 'prod', name: 'a' }, api, defaults),
];

describe('text from Git or an estate', () => {
  it.each([
    ['<img src="x">', '\\<img src="x"\\>'],
    [
      '![a](https://example.org/a.png)',
      '\\!\\[a\\](https://example.org/a.png)',
    ],
    ['${{ secrets.token }}', '\\${\u2060{ secrets.token }}'],
  ])('stays text in each description: %s', (text, inert) => {
    const [api, template, instance] = entitiesOf(apiWith(text));
    const { info, components } = parse(api.spec.definition);
    expect([
      api.metadata.description,
      template.metadata.description,
      info.description,
    ]).toEqual([inert, inert, inert]);
    expect(components.schemas[text].properties).toEqual({
      description: { description: inert },
    });
    expect(instance.metadata.description).toBe(`${inert} a on prod.`);
  });

  it('is left as it is written if it is harmless', () => {
    const text = 'A bucket for R&D.\n\nSet `max_size` first!';
    expect(inertDescription(text)).toBe(text);
  });

  it('has no NUL and no half of a surrogate pair', () => {
    const entities = entitiesOf(apiWith('a\0b\ud83dc 🪣'));
    expect(entities[0].metadata).toMatchObject({
      title: 'a\ufffdb\ufffdc 🪣',
      description: 'a\ufffdb\ufffdc 🪣',
    });
    expect(JSON.stringify(entities)).not.toMatch(/(?<!\\)\\u(?:0000|d83d)/);
  });
});
