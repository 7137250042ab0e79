import { parseEntityRef, stringifyEntityRef } from '@backstage/catalog-model';
import type { Config } from '@backstage/config';
import { allowKeys, invalid, ROOT } from './reading';

/** Every entity reference is in lower case. */
export interface AccessSettings {
  admins: string[];
  /** The owner of each namespace that the config names. */
  tenants: Map<string, string>;
  /** A policy's ALLOW allows everything, and the plugin adds no rule of its own. */
  policyOnly: boolean;
}

function readEntityRef(text: string, key: string): string {
  try {
    return stringifyEntityRef(
      parseEntityRef(text.trim(), {
        defaultKind: 'group',
        defaultNamespace: 'default',
      }),
    ).toLowerCase();
  } catch {
    throw invalid(key, `"${text}" is not an entity reference.`);
  }
}

export function readAccessSettings(config: Config | undefined): AccessSettings {
  const tenants = new Map<string, string>();
  config?.getOptionalConfigArray('tenants')?.forEach((tenant, index) => {
    const key = `${ROOT}.tenants[${index}]`;
    allowKeys(tenant, key, ['owner', 'namespaces']);
    const owner = readEntityRef(tenant.getString('owner'), `${key}.owner`);
    for (const namespace of tenant.getStringArray('namespaces')) {
      // A pattern or a capital letter would match no namespace, and so leave it open.
      if (!/^[a-z0-9-]+$/.test(namespace))
        throw invalid(
          `${key}.namespaces`,
          `"${namespace}" is not a namespace's name.`,
        );
      if (!tenants.has(namespace)) tenants.set(namespace, owner);
    }
  });
  return {
    admins: (config?.getOptionalStringArray('admins') ?? []).map(
      (admin, index) => readEntityRef(admin, `${ROOT}.admins[${index}]`),
    ),
    tenants,
    policyOnly: config?.getOptionalBoolean('policyOnly') ?? false,
  };
}
