import type { Entity } from '@backstage/catalog-model';
import {
  ANNOTATION_OPERATION,
  ANNOTATION_REQUESTS,
  CONNECTION_DECORATOR,
  nameWithKind,
  USER_TOKEN_SECRET,
  type InventoryApi,
  type Inventory,
  type Proposal,
} from 'backstage-plugin-api-readiness-common/internal';
import {
  managedBy,
  profileMetadata,
  profileSpec,
  type EntityDefaults,
} from './entities';
import { entityName } from './names';
import { safeEntity } from './outsideText';

type Operation = Proposal['operation'];

export interface TemplateOptions extends EntityDefaults {
  /** Only the new frontend system has the plugin's form decorator. */
  formDecorators?: boolean;
}

/**
 * The scaffolder evaluates a step's text as a template. An API's id is the only text from Git in a
 * step, so restrict it.
 */
const PLAIN_ID = /^[A-Za-z0-9.-]+$/;

const parameter = (name: string) => `\${{ parameters.${name} }}`;
const published = (name: string) => `\${{ steps.publish.output.${name} }}`;

const FIELDS = {
  estate: ['string', 'Estate', 'ApiReadinessEstatePicker'],
  override: ['string', 'Reason for the override', 'ApiReadinessOverride'],
  request: ['object', 'Request', 'ApiReadinessRequest'],
  // As an array, the field hands the manifest's lines to the Review step.
  manifest: ['array', 'Manifest', 'ApiReadinessManifest'],
  difference: ['string', 'Manifest', 'ApiReadinessManifest'],
};

/** The fields fetch the chosen estate's schema from the backend, so a template has no schema that could go stale. */
function field(
  name: keyof typeof FIELDS,
  options: { operation: Operation; api?: string },
  review?: { show: false },
) {
  const [type, title, component] = FIELDS[name];
  return {
    type,
    ...(type === 'array' && { items: { type: 'string' } }),
    title,
    'ui:field': component,
    'ui:options': options,
    // Every field but the override shows its own errors, and the scaffolder also lists them above the form.
    'ui:hideError': name !== 'override',
    ...(review && { 'ui:backstage': { review } }),
  };
}

function publishing(
  name: string,
  input: Record<string, string>,
  { formDecorators }: TemplateOptions,
) {
  return {
    type: 'resource',
    ...(formDecorators && { formDecorators: [{ id: CONNECTION_DECORATOR }] }),
    steps: [
      {
        id: 'publish',
        name,
        action: 'api-readiness:publish',
        input: {
          ...input,
          estate: parameter('estate'),
          token: `\${{ secrets.${USER_TOKEN_SECRET} }}`,
        },
      },
    ],
    output: {
      links: [
        {
          if: published('url'),
          title: 'Go to the pull request',
          url: published('url'),
        },
      ],
      text: [{ title: 'Your request', content: published('summary') }],
    },
  };
}

const TEMPLATE = {
  apiVersion: 'scaffolder.backstage.io/v1beta3',
  kind: 'Template',
};

function createTemplate(api: InventoryApi, options: TemplateOptions): Entity {
  const of = { operation: 'create', api: api.id } as const;
  return {
    ...TEMPLATE,
    metadata: {
      name: entityName(api.id),
      namespace: options.namespace,
      title: `Request ${nameWithKind(api)}`,
      ...profileMetadata(api),
      annotations: {
        ...managedBy(`templates/${api.id}`),
        [ANNOTATION_REQUESTS]: api.id,
      },
    },
    spec: {
      owner: api.owner ?? options.owner,
      ...profileSpec(api),
      parameters: [
        {
          title: 'Estate',
          required: ['estate'],
          errorMessage: { required: 'Choose an estate.' },
          properties: {
            estate: field('estate', of),
            overrideReason: field('override', of),
          },
        },
        {
          title: 'Request',
          required: ['request'],
          properties: { request: field('request', of, { show: false }) },
        },
        { title: 'Manifest', properties: { manifest: field('manifest', of) } },
      ],
      ...publishing(
        'Check and send the request',
        {
          ...of,
          request: parameter('request'),
          overrideReason: parameter('overrideReason'),
        },
        options,
      ),
    },
  };
}

const CHANGES = {
  edit: {
    title: 'Edit',
    description:
      "Opens a pull request that changes an instance's file. To start, press Edit on the instance.",
    fields: { overrideReason: field('override', { operation: 'edit' }) },
    laterSteps: [
      {
        title: 'Difference',
        properties: { manifest: field('difference', { operation: 'edit' }) },
      },
    ],
    input: {
      request: parameter('change.request'),
      revision: parameter('change.revision'),
      overrideReason: parameter('overrideReason'),
    },
  },
  delete: {
    title: 'Delete',
    description:
      "Opens a pull request that removes an instance's file. To start, press Delete on the instance.",
    fields: {},
    laterSteps: [],
    input: {},
  },
};

/** One template serves every API. The link that opens it names the instance. */
function changeTemplate(
  operation: keyof typeof CHANGES,
  options: TemplateOptions,
): Entity {
  const { title, description, fields, laterSteps, input } = CHANGES[operation];
  const name = `${operation}-instance`;
  const hiddenParameter = (label: string) => ({
    type: 'string',
    title: label,
    'ui:widget': 'hidden',
  });
  return {
    ...TEMPLATE,
    metadata: {
      name,
      namespace: options.namespace,
      title: `${title} an instance`,
      description,
      annotations: {
        ...managedBy(`templates/${name}`),
        [ANNOTATION_OPERATION]: operation,
      },
    },
    spec: {
      owner: options.owner,
      presentation: {
        buttonLabels: { createButtonText: 'Open the pull request' },
      },
      parameters: [
        {
          title,
          required: ['change'],
          properties: {
            ...fields,
            change: {
              ...field('request', { operation }, { show: false }),
              title,
            },
            api: hiddenParameter('API'),
            estate: hiddenParameter('Estate'),
            namespace: hiddenParameter('Namespace'),
            name: hiddenParameter('Name'),
          },
        },
        ...laterSteps,
      ],
      ...publishing(
        'Open the pull request',
        {
          operation,
          api: parameter('api'),
          namespace: parameter('namespace'),
          name: parameter('name'),
          ...input,
        },
        options,
      ),
    },
  };
}

/** A request template for each API that is not internal, plus the edit and delete templates if any estate has a request repository. */
export function templateEntities(
  apis: InventoryApi[],
  estates: Inventory['estates'],
  options: TemplateOptions,
): Entity[] {
  return [
    ...apis
      .filter(({ id, internal }) => !internal && PLAIN_ID.test(id))
      .map(api => safeEntity(createTemplate(api, options))),
    ...(estates.some(estate => estate.requestsGoTo)
      ? [changeTemplate('edit', options), changeTemplate('delete', options)]
      : []),
  ];
}
