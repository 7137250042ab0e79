import { preferredVersion, servedSchema } from '../repository/servedSchema';
import type { PlatformApi } from '../repository/types';
import { definitionFor } from './identity';
import type { PreflightContext } from './preflight';
import type { Schema } from './schema';

/** An API as one estate, or Git, defines it. */
export interface ServedApi {
  context: PreflightContext;
  apiVersion: string;
  namespaced: boolean;
  schema: Schema;
}

export function servedApi(
  api: PlatformApi,
  context: PreflightContext,
): ServedApi | undefined {
  const definition = definitionFor(api, context.definitions);
  if (!definition) return undefined;
  const version = preferredVersion(definition, api.kind);
  const schema = servedSchema(definition, version, api.kind);
  return (
    schema && {
      context,
      apiVersion: `${api.group}/${version}`,
      namespaced: definition.namespaced,
      schema,
    }
  );
}
