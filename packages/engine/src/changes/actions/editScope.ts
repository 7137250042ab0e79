// Helpers that find entries in a register and build YAML edits.
import type { Location } from 'backstage-plugin-api-readiness-common';
import { kindKey } from '../../model/kinds';
import type { ApiIdentity } from '../../repository/apiIdentity';
import type { ParsedRecord } from '../../repository/records/types';
import type { RegisterEntries } from '../../repository/register/schema';
import {
  placeOf,
  selectApis,
  selectRecord,
} from '../../repository/register/selectors';
import type { Platform } from '../../repository/types';
import { isSameValue } from '../../util/json/fingerprint';
import type { YamlEdit } from '../../util/yaml/editYaml';

export interface EditContext {
  platform: Platform;
  /** The first API, or set-aside definition, that the action names. */
  api: ApiIdentity & { location?: Location };
  records: ParsedRecord[];
  /** The ids of the definitions that are set aside unless a register names them. */
  guessedAside: string[];
}

export interface RegisterEdit {
  /** Whether this register has the entry that the action concerns. */
  holds: boolean;
  /** Empty if the register needs no change. */
  edits: YamlEdit[];
}

export type Scope = EditContext & {
  entries: RegisterEntries;
  repository: string;
};

export const defined = (fields: object) =>
  Object.fromEntries(
    Object.entries(fields).filter(([, value]) => value !== undefined),
  );

export const none: RegisterEdit = { holds: false, edits: [] };
export const change = (...edits: YamlEdit[]): RegisterEdit => ({
  holds: true,
  edits,
});
export const add = (list: string, value: object | string): RegisterEdit => ({
  holds: false,
  edits: [
    {
      op: 'append',
      path: [list],
      value: typeof value === 'string' ? value : defined(value),
    },
  ],
});

/** Skips fields whose parsed value is unchanged, such as `Not filed` or a date in another format. */
export const setFields = (
  path: (string | number)[],
  old: object,
  fields: object,
) =>
  change(
    ...Object.entries(fields)
      .filter(([key, value]) => !isSameValue(Reflect.get(old, key), value))
      .map(([key, value]): YamlEdit =>
        value === undefined
          ? { op: 'delete', path: [...path, key] }
          : { op: 'set', path: [...path, key], value },
      ),
  );

export const names = ({ api }: Scope, selector: string) =>
  selectApis([api], selector).length > 0;

/** The API's kind alone, or its kind and group if another API has the same kind. */
export function selectorFor({ platform }: Scope, id: string): string {
  const api = platform.apis.find(one => one.id === id);
  if (!api) return id;
  return selectApis(platform.apis, api.kind).length === 1
    ? api.kind
    : kindKey(api);
}

export function recordIn({ records, repository }: Scope, key: string) {
  const isNamedBy = (selector: string) =>
    selectRecord(records, selector, repository)?.key === key;
  const record = records.find(one => one.key === key);
  const name = record && [record.id, placeOf(record)].find(isNamedBy);
  return { name, isNamedBy };
}

export function defectIn(scope: Scope, id: string) {
  const { defects } = scope.entries;
  const index = defects.findIndex(
    defect =>
      defect.id === id && defect.apis.some(selector => names(scope, selector)),
  );
  return index < 0
    ? undefined
    : { path: ['defects', index], old: defects[index] };
}
