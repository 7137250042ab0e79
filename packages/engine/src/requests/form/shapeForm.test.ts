import { crd, installed } from 'api-readiness-test-support';
import { composition, kioskXrd, render } from '../../__testUtils__/kiosk';
import {
  contextOf,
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
const outline = ({ fields }) =>
  fields.map(({ name, placement, isOpen, label }) =>
    [name, placement, isOpen && 'open', label].filter(Boolean).join(' '),
  );

async function shaped(spec, ...lines: string[]) {
  const context = await widgetContext(
    widgetCrd(spec),
    ['apis:', '  - kind: Widget', '    group: test.example.org']
      .concat(lines.length > 0 ? '    form:' : [])
      .concat(lines.map(line => `      ${line}`))
      .join('\n'),
  );
  const form = buildForm(context.platform.apis[0], context);
  return { form, spec: form.root.fields[1], platform: context.platform };
}

describe('without a register', () => {
  it('opens a lone wrapper, and folds machinery unless it needs a value', async () => {
    const { spec } = await shaped({
      required: ['providerConfigRef'],
      properties: {
        deletionPolicy: text,
        managementPolicies: { type: 'array', items: text },
        providerConfigRef: object({ name: text }, { required: ['name'] }),
        settings: object({ size: text }),
      },
    });
    expect(outline(spec)).toEqual([
      'settings first open',
      'providerConfigRef',
      'deletionPolicy advanced',
      'managementPolicies advanced',
    ]);
  });

  it('leaves an optional object among other settings closed', async () => {
    const { spec } = await shaped({
      required: ['size'],
      properties: { backup: object({ at: text }), size: text },
    });
    expect(outline(spec)).toEqual(['size', 'backup']);
  });
});

describe("the register's form", () => {
  const schema = {
    required: ['size'],
    properties: {
      debug: text,
      disks: { type: 'array', items: object({ iops: text, name: text }) },
      size: text,
      tier: text,
      zone: text,
    },
  };

  it('orders, folds, hides and labels fields, also inside a list', async () => {
    const { spec, platform } = await shaped(
      schema,
      'order: [spec.zone, spec.disks.name]',
      'advanced: [spec.tier, spec.disks.iops]',
      'hidden: [spec.debug]',
      'labels: { spec.size: Capacity }',
    );
    expect([outline(spec), outline(spec.fields[1].item)]).toEqual([
      [
        'zone first',
        'disks first',
        'size Capacity',
        'debug hidden',
        'tier advanced',
      ],
      ['name first', 'iops advanced'],
    ]);
    expect(platform.problems).toEqual([]);
  });

  it('reports each path that does not fit at its line, and keeps the form possible', async () => {
    const { form, spec, platform } = await shaped(
      schema,
      'order: [spec.zome, tier]',
      'hidden: [spec.size]',
      'references: { spec.tier: Gadget }',
      'presets:',
      '  - { name: Small, values: { spec.size: s } }',
      '  - { name: Typo, values: { spec.size: s, spec.colour: red } }',
      '  - { name: Fast, values: { spec.disks.iops: "9" } }',
    );
    expect(
      platform.problems.map(
        ({ path, line, message }) => `${path}:${line} ${message}`,
      ),
    ).toEqual(
      [
        '5 The form has no field spec.zome. Did you mean "zone"?',
        '5 "tier" must be a field under spec',
        '6 spec.size is required and has no default',
        '7 No API has the kind "Gadget"',
        '10 The form has no field spec.colour.',
        '11 A preset must give the whole of spec.disks',
      ].map(part => expect.stringContaining(`api-readiness.yaml:${part}`)),
    );
    expect(outline(spec)[0]).toBe('size');
    expect(form.presets.map(({ name }) => name)).toEqual(['Small']);
  });
});

describe('a reference to another API', () => {
  const ref = (more = {}) => object({ name: text, ...more });
  const said = description => ({ ...text, description });
  const targetIn = field =>
    field.refersTo?.label ??
    [field.item ?? [], field.fields ?? []].flat().map(targetIn).find(Boolean);

  async function targets(properties, form = {}) {
    const own = crd('test.example.org/v1', 'ReportBucket', {
      namespaced: true,
      schema: object({ spec: object(properties) }),
    });
    const kinds = [
      'CloudStackRequest',
      'PostgresDatabase',
      'TeamAccess',
      'Project',
      'XBucket',
      'WebService',
      'RedisCache',
      'ModelCache',
    ];
    const context = await contextOf(
      [own, ...kinds.map(kind => crd('test.example.org/v1', kind, {}))].map(
        one => installed(one),
      ),
      {
        'api-readiness.yaml': JSON.stringify({
          apis: [
            { kind: 'ReportBucket', form },
            ...kinds.map(kind => ({ kind })),
          ].map(entry => ({ ...entry, group: 'test.example.org' })),
        }),
      },
    );
    const api = context.platform.apis.find(
      ({ kind }) => kind === 'ReportBucket',
    );
    const { fields } = buildForm(api, context).root.fields[1];
    return Object.fromEntries(
      fields.filter(targetIn).map(field => [field.name, targetIn(field)]),
    );
  }

  it('is recognised from its name and description', async () => {
    expect(
      await targets({
        stackRef: ref(),
        projectRefs: { type: 'array', items: ref() },
        databaseName: said('The PostgresDatabase that it reads.'),
        stackName: said('An existing stack.'),
        modelCacheName: text,
        targetRef: ref({ kind: { ...text, enum: ['WebService'] } }),
      }),
    ).toEqual({
      stackRef: 'CloudStackRequest',
      projectRefs: 'Project',
      databaseName: 'PostgresDatabase',
      stackName: 'CloudStackRequest',
      modelCacheName: 'ModelCache',
      targetRef: 'WebService',
    });
  });

  it('is not guessed from a name that could mean something else', async () => {
    expect(
      await targets({
        bucketName: said('The name of an existing bucket.'),
        databaseName: said('The database to create.'),
        projectName: said('Name of the Project, for resource naming.'),
        project: said("The reference to the vendor's project."),
        teamRef: ref(),
        cacheRef: ref(),
        serviceRef: ref(),
        stackRef: ref({ kind: text }),
      }),
    ).toEqual({});
  });

  it('is as the register says', async () => {
    expect(
      await targets(
        { stackRef: ref(), projectRef: ref(), cacheRef: ref(), db: text },
        {
          references: {
            'spec.stackRef.name': null,
            'spec.projectRef': null,
            'spec.cacheRef': 'RedisCache',
            'spec.db': 'postgresdatabase',
          },
        },
      ),
    ).toEqual({ cacheRef: 'RedisCache', db: 'PostgresDatabase' });
  });
});

describe('the choice of Composition', () => {
  async function compositionsWith(xrd) {
    const large = composition('large', {
      labels: { tier: 'l', cloud: 'aws', 'helm.sh/chart': 'a' },
    });
    large.metadata.annotations = { 'example.org/description': 'Two zones.' };
    const context = await contextOf(
      [
        kioskXrd(xrd),
        composition('small', { labels: { tier: 's', cloud: 'aws' } }),
        large,
        composition('older', { apiVersion: 'fair.example.org/v0' }),
        ...render,
      ],
      { 'api-readiness.yaml': 'version: 1' },
    );
    return buildForm(context.platform.apis[0], context).compositions;
  }

  it('has the selectable ones, with what tells them apart', async () => {
    expect(
      await compositionsWith({ defaultCompositionRef: { name: 'small' } }),
    ).toEqual({
      path: ['spec', 'crossplane'],
      default: 'small',
      options: [
        { name: 'large', description: 'Two zones.', labels: { tier: 'l' } },
        { name: 'small', labels: { tier: 's' } },
      ],
    });
  });

  it('goes at the top of spec in a legacy API', async () => {
    expect((await compositionsWith({ scope: 'LegacyCluster' })).path).toEqual([
      'spec',
    ]);
  });

  it('is not offered if the XRD enforces one', async () => {
    expect(
      await compositionsWith({ enforcedCompositionRef: { name: 'small' } }),
    ).toBeUndefined();
  });
});
