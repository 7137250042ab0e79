import { asList, asMapping, at, isMapping } from '../../util/json/values';
import { keepsUnknownFields, propertiesOf, type Schema } from '../schema';

const FREE_FORM = {
  type: 'object',
  'x-kubernetes-preserve-unknown-fields': true,
};
const SAME_INSTANCE = {
  rule: 'self.name == oldSelf.name && self.__namespace__ == oldSelf.__namespace__',
};
const TEXT_MAP = { type: 'object', additionalProperties: { type: 'string' } };

/** The served schema, plus the metadata that a requester sets, without the fields that a controller sets. */
export function formSchema(
  served: Schema,
  namespaced: boolean,
  hidden: string[],
): Schema {
  const { apiVersion, kind, metadata, status, spec, ...others } = asMapping(
    served.properties,
  );
  const name = {
    type: 'string',
    description:
      'The name of this request: lower-case letters, digits and "-".',
    ...asMapping(at(metadata, 'properties', 'name')),
  };
  const namespace = {
    type: 'string',
    description: "Your team's Kubernetes namespace.",
  };
  const ownFields = propertiesOf(asMapping(spec)).filter(
    ([field]) => !hidden.includes(field),
  );
  return {
    ...served,
    required: [
      'metadata',
      ...(spec ? ['spec'] : []),
      ...asList(served.required),
    ],
    properties: {
      metadata: {
        type: 'object',
        required: ['name', 'namespace'],
        'x-kubernetes-validations': [SAME_INSTANCE],
        properties: {
          name,
          ...(namespaced && { namespace }),
          labels: TEXT_MAP,
          annotations: TEXT_MAP,
        },
      },
      ...(keepsUnknownFields(served) && { spec: FREE_FORM }),
      ...(isMapping(spec) && {
        spec: { ...spec, properties: Object.fromEntries(ownFields) },
      }),
      ...others,
    },
  };
}
