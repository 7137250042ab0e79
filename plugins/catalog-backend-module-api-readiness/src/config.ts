import type { RootConfigService } from '@backstage/backend-plugin-api';
import { parseEntityRef, stringifyEntityRef } from '@backstage/catalog-model';

type Section = RootConfigService | undefined;

export interface InstanceSettings {
  apis?: string[];
  namespaces?: string[];
}

export function refuseUnknownKeys(
  config: Section,
  path: string,
  keys: string[],
): void {
  const unknown = config?.keys().find(key => !keys.includes(key));
  if (unknown)
    throw new Error(
      `Invalid config at '${path}.${unknown}': unknown key. The keys are ${keys.join(', ')}.`,
    );
}

export function ownerRef(text: string, path: string): string {
  try {
    return stringifyEntityRef(
      parseEntityRef(text, {
        defaultKind: 'group',
        defaultNamespace: 'default',
      }),
    );
  } catch {
    throw new Error(
      `Invalid config at '${path}': "${text}" is not an entity reference.`,
    );
  }
}

/** Undefined if instances get no entities. */
export function readInstanceSettings(
  config: Section,
): InstanceSettings | undefined {
  if (!config) return undefined;
  const path = 'apiReadiness.catalog.instances';
  if (config.has('tenants'))
    throw new Error(
      `Invalid config at '${path}.tenants': move this list to apiReadiness.tenants.`,
    );
  refuseUnknownKeys(config, path, ['enabled', 'apis', 'namespaces']);

  const settings = {
    apis: config.getOptionalStringArray('apis'),
    namespaces: config.getOptionalStringArray('namespaces'),
  };
  return config.getOptionalBoolean('enabled') ? settings : undefined;
}
