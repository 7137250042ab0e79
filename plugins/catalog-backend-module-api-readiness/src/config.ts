import type { RootConfigService } from '@backstage/backend-plugin-api';
import { parseEntityRef, stringifyEntityRef } from '@backstage/catalog-model';

type Section = RootConfigService | undefined;

export interface InstanceSettings {
  apis?: string[];
  namespaces?: string[];
  tenants: { owner: string; namespaces: string[] }[];
  ownedByNamespace: boolean;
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
  refuseUnknownKeys(config, path, [
    'enabled',
    'apis',
    'namespaces',
    'tenants',
    'ownedByNamespace',
  ]);
  const tenants = config.getOptionalConfigArray('tenants') ?? [];
  const settings = {
    apis: config.getOptionalStringArray('apis'),
    namespaces: config.getOptionalStringArray('namespaces'),
    tenants: tenants.map((tenant, index) => {
      const at = `${path}.tenants[${index}]`;
      refuseUnknownKeys(tenant, at, ['owner', 'namespaces']);
      return {
        owner: ownerRef(tenant.getString('owner'), `${at}.owner`),
        namespaces: tenant.getStringArray('namespaces'),
      };
    }),
    ownedByNamespace: config.getOptionalBoolean('ownedByNamespace') ?? false,
  };
  return config.getOptionalBoolean('enabled') ? settings : undefined;
}
