import path from 'node:path/posix';
import { InputError } from '@backstage/errors';
import {
  requestFolderOf,
  type InstanceName,
  type Platform,
} from 'api-readiness-engine';
import type { EstateSettings } from '../../config/estates';

/** An instance, and the file that a create would give it. */
export interface InstanceFile extends InstanceName {
  file: string;
}

/** @throws InputError unless the name and namespace are valid in Kubernetes, because they become a file path. */
export function subjectOf(
  instance: InstanceName,
  estate: EstateSettings,
  platform: Platform,
): InstanceFile {
  const { group, kind, namespace, name } = instance;
  if (
    ![name, namespace ?? name].every(part => /^[a-z0-9][a-z0-9.-]*$/.test(part))
  )
    throw new InputError(
      'A name and a namespace have only lower-case letters, digits, "-" and "."',
    );
  // Two APIs with the same kind would otherwise share a file name.
  const isKindShared = platform.apis.some(
    api => api.kind === kind && api.group !== group,
  );
  const prefix = isKindShared ? `${kind}.${group}` : kind;
  const file = path.join(
    requestFolderOf(estate, platform),
    namespace ?? '.',
    `${prefix.toLowerCase()}-${name}.yaml`,
  );
  return { ...instance, file };
}
