import { crd, grafanaEstate } from 'api-readiness-test-support';
import {
  contextOf,
  rules,
  widgetContext,
  widgetCrd,
} from '../../__testUtils__/requests';
import { buildForm } from './buildForm';

const text = { type: 'string' };
const object = (properties, more = {}) => ({
  type: 'object',
  properties,
  ...more,
});

async function formFor(spec, register) {
  const context = await widgetContext(widgetCrd(spec), register);
  const form = buildForm(context.platform.apis[0], context);
  return {
    ...form.root.fields[1],
    omitted: form.omitted.map(({ path }) => path),
  };
}

describe('buildForm', () => {
  it.each([
    ['!has(self.a)', ['spec.a']],
    ['!has(self.a) && !has(self.b.c)', ['spec.a', 'spec.b.c']],
    ['!(has(self.a) || has(self.b))', ['spec.a', 'spec.b']],
    ['!has(self.b) || !has(self.b.c) && !has(self.b.d)', ['spec.b']],
    ["!has(self.a) || self.a == ''", ['spec.a']],
    ['has(self.a) ? size(self.a) == 0 : true', ['spec.a']],
    ['self.?b.c.hasValue() == false', ['spec.b.c']],
    ["!(self.mode in ['x', 'y'])", ['spec.mode = x', 'spec.mode = y']],
    ["!has(self.a) || self.mode == 'x'", []],
    ['!has(self.a) || has(oldSelf.a)', []],
  ])('under the rule %s, does not offer %j', async (rule, omitted) => {
    const properties = {
      a: text,
      b: object({ c: text, d: text }),
      mode: { ...text, enum: ['x', 'y', 'z'] },
    };
    expect((await formFor({ properties, ...rules(rule) })).omitted).toEqual(
      omitted,
    );
  });

  it('does not offer what a blocking defect would refuse, whatever the field is called', async () => {
    const defect = (field, effect) =>
      `{ id: ${field}, title: T, apis: [Widget], effect: ${effect}, when: has(self.spec.${field}) }`;
    const { fields } = await formFor(
      { properties: { colour: text, inline: text, size: text } },
      `defects: [${defect('colour', 'blocks')}, ${defect('size', 'notice')}]`,
    );
    expect(fields.map(field => field.name)).toEqual(['inline', 'size']);
  });

  it('puts required fields first, and carries over what the schema says of each', async () => {
    const { fields } = await formFor({
      required: ['z', 'defaulted'],
      properties: {
        defaulted: { type: 'boolean', default: false },
        free: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
        map: {
          type: 'object',
          additionalProperties: { type: 'integer', minimum: 1 },
        },
        port: { 'x-kubernetes-int-or-string': true },
        z: {
          ...text,
          description: 'Last',
          pattern: '^https://[^:]+:[^@]+@',
          maxLength: 9,
        },
      },
    });
    expect(fields).toMatchObject([
      {
        name: 'z',
        required: true,
        description: 'Last',
        hints: ['At most 9 characters', 'Matches `^https://[^:]+:[^@]+@`'],
      },
      { type: 'enum', required: false, default: false, options: [true, false] },
      { type: 'yaml' },
      { type: 'map', item: { type: 'integer', hints: ['At least 1'] } },
      { type: 'int-or-string' },
    ]);
  });

  it.each([
    [
      { oneOf: [{ required: ['a', 'c'] }, { required: ['b', 'c'] }] },
      [{ branches: [['a'], ['b']], required: true }],
    ],
    [
      rules('has(self.a) != has(self.b)'),
      [{ branches: [['a'], ['b']], required: true }],
    ],
    [
      rules('!(has(self.a) && has(self.b))'),
      [{ branches: [['a'], ['b']], required: false }],
    ],
    [rules('has(self.a) || has(self.b)'), []],
  ])('finds the choice in %j', async (constraint, choices) => {
    expect(
      (
        await formFor({
          properties: { a: text, b: text, c: text },
          ...constraint,
        })
      ).choices,
    ).toEqual(choices);
  });

  it('ties the member of a union to its value', async () => {
    const { fields } = await formFor({
      properties: { cloud: { ...text, enum: ['EKS', 'GKE'] }, eks: object({}) },
      ...rules("self.cloud != 'EKS' || has(self.eks)"),
    });
    expect(fields[1].onlyWhen).toEqual({
      field: 'cloud',
      equals: 'EKS',
      required: true,
    });
  });

  it('does not require a member that its value only allows', async () => {
    const { fields } = await formFor({
      properties: { cloud: { ...text, enum: ['EKS', 'GKE'] }, eks: object({}) },
      ...rules("self.cloud == 'EKS' || !has(self.eks)"),
    });
    expect(fields[1].onlyWhen).toMatchObject({ required: false });
  });

  it('always offers a field that several values need', async () => {
    const { fields } = await formFor({
      properties: {
        mode: { ...text, enum: ['none', 'tls', 'mtls'] },
        tls: object({}),
      },
      ...rules("!(self.mode in ['tls', 'mtls']) || has(self.tls)"),
    });
    expect([fields[1].name, fields[1].onlyWhen]).toEqual(['tls', undefined]);
  });

  it('takes the spec of a CRD without a schema as YAML', async () => {
    const schema = {
      type: 'object',
      'x-kubernetes-preserve-unknown-fields': true,
    };
    const context = await widgetContext(
      crd('test.example.org/v1', 'Widget', { schema }),
    );
    expect(
      buildForm(context.platform.apis[0], context).root.fields,
    ).toMatchObject([{ name: 'metadata' }, { name: 'spec', type: 'yaml' }]);
  });

  it("leaves out the demo's inline credential, and Crossplane's own fields", async () => {
    const context = await contextOf(grafanaEstate());
    const { root, omitted } = buildForm(context.platform.apis[0], context);
    expect([
      root.fields[1].fields.map(field => field.name),
      omitted[0].path,
    ]).toEqual([['stack', 'github', 'credential'], 'spec.credential.inline']);
  });
});
