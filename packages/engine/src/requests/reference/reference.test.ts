import { installed } from 'api-readiness-test-support';
import { object, text } from '../../__testUtils__/fields';
import { contextOf, rules, widgetCrd } from '../../__testUtils__/requests';
import { buildReference } from './buildReference';

/** Git has the first estate's schema. An estate without one does not have the API. */
async function referenceOf(specs: object, files = {}, estate?: string) {
  const [inGit = { properties: { size: text } }] = Object.values(specs);
  const contexts = [];
  for (const [name, spec] of Object.entries(specs)) {
    const context = await contextOf(spec ? [installed(widgetCrd(spec))] : [], {
      'widget.json': JSON.stringify(widgetCrd(inGit)),
      'api-readiness.yaml': 'version: 1',
      ...files,
    });
    contexts.push({ ...context, estate: { ...context.estate, name } });
  }
  const { platform, redact, now } = contexts[0];
  return buildReference(platform.apis[0], {
    platform,
    redact,
    now,
    estate,
    estates: contexts,
    examples: [],
  });
}

const byPath = ({ fields }) =>
  Object.fromEntries(fields.map(field => [field.path, field]));

describe('buildReference', () => {
  it('gives each field its type, default, bounds and rules', async () => {
    const properties = {
      size: { type: 'integer', minimum: 1, maximum: 9, default: 3 },
      region: { ...text, enum: ['eu', 'us'], ...rules('self == oldSelf') },
      users: {
        type: 'array',
        items: object({ name: text }, { required: ['name'] }),
      },
      tags: { type: 'object', additionalProperties: { ...text, maxLength: 5 } },
      values: object(
        { image: text },
        { 'x-kubernetes-preserve-unknown-fields': true },
      ),
      old: text,
    };
    const spec = {
      properties,
      required: ['region'],
      ...rules('!has(self.old)'),
    };
    expect(byPath(await referenceOf({ prod: spec }))).toMatchObject({
      'spec.size': { type: 'integer', default: 3, hints: ['1 to 9'] },
      'spec.region': {
        type: 'string',
        required: true,
        immutable: true,
        options: ['eu', 'us'],
        rules: ['Breaks self == oldSelf.'],
      },
      'spec.users': { type: 'list of objects' },
      'spec.users[].name': { required: true },
      'spec.tags': {
        type: 'map of strings',
        hints: ['Each: At most 5 characters'],
      },
      'spec.values.image': { type: 'string' },
      'spec.old': { type: 'not allowed' },
    });
  });

  it('puts defects and narrowings at the fields that they touch', async () => {
    const properties = {
      key: object({ inline: text, name: text }),
      size: text,
      other: object({ name: text }),
    };
    const reference = await referenceOf(
      { prod: { properties }, staging: { properties } },
      {
        'api-readiness.yaml': `
defects:
  - { id: d, title: Inline keys leak, apis: [Widget], effect: blocks, estates: [staging], when: "has(self.spec.key) && has(self.spec.key.inline)" }
narrowings:
  - { id: a, title: Keys are copied, apis: [Widget], because: d }
  - { id: b, title: "spec.size is ignored", apis: [Widget] }
  - { id: c, title: "The \`name\` is public", apis: [Widget] }`,
      },
    );
    expect(
      reference.fields.flatMap(({ path, notes }) =>
        notes ? [[path, notes.map(note => note.text)]] : [],
      ),
    ).toEqual([
      ['spec.key.inline', ['Inline keys leak.', 'Keys are copied.']],
      ['spec.size', ['spec.size is ignored.']],
    ]);
    expect(byPath(reference)['spec.key.inline'].notes[0]).toMatchObject({
      blocks: true,
      estates: ['staging'],
    });
    expect(reference.notes.map(note => note.text)).toEqual([
      'The `name` is public.',
    ]);
  });

  it('says what differs between estates, and ignores descriptions', async () => {
    const old = { properties: { size: { ...text, default: 's' }, a: text } };
    const next = {
      properties: {
        size: { ...text, default: 'm', maxLength: 2 },
        a: { ...text, description: 'New words' },
        zone: text,
      },
    };
    const specs = { eu: old, us: old, staging: next, empty: undefined };
    const differences = async (estate?: string) =>
      (await referenceOf(specs, {}, estate)).fields.flatMap(field =>
        (field.differences ?? []).map(
          one => `${field.path} ${one.estates}: ${one.text}`,
        ),
      );
    expect(await differences()).toEqual([
      'spec.size staging: At most 2 characters. Default: `"m"`.',
      'spec.zone eu,us: There is no such field.',
    ]);
    expect(await differences('staging')).toContain(
      'spec.size eu,us: At most 20 characters. Default: `"s"`.',
    );
    expect(await referenceOf(specs, {}, 'empty')).toBeUndefined();
  });

  it("uses Git's schema while no estate has the API", async () => {
    const reference = await referenceOf({ prod: undefined });
    expect(reference).toMatchObject({
      estate: undefined,
      estates: [],
      examples: [{ complete: true }],
    });
    expect(byPath(reference)['spec.size'].type).toBe('string');
  });

  it('lists a thousand fields', async () => {
    const many = (count: number, schema: object) =>
      Object.fromEntries(
        Array.from({ length: count }, (_, index) => [`f${index}`, schema]),
      );
    const properties = many(40, object(many(24, text)));
    const { fields, examples } = await referenceOf({ prod: { properties } });
    expect(fields).toHaveLength(1003);
    expect(examples[0].complete).toBe(true);
  });
});
