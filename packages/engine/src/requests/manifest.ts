import { stringify } from 'yaml';
import type { Mapping } from '../json/values';
import { unwrapLists } from '../model/lists';
import { parseYaml, type YamlError } from '../yaml/parseYaml';

/** Quotes whatever either YAML version would take for a number or a boolean, such as `no` and `1e3`. */
export function renderManifest({
  apiVersion,
  kind,
  metadata,
  ...rest
}: Mapping): string {
  return stringify(
    { apiVersion, kind, metadata, ...rest },
    { compat: 'yaml-1.1', aliasDuplicateObjects: false, lineWidth: 0 },
  );
}

/** Reads the documents of a YAML or JSON file, with the items of any List, as kubectl does. @public */
export function parseRequests(text: string): {
  requests: { value: unknown; line: number }[];
  errors: YamlError[];
} {
  const { documents, errors } = parseYaml(text, {
    uniqueKeys: true,
    asKubectl: true,
  });
  const requests = documents.flatMap(({ value, line }) =>
    unwrapLists(value).map(item => ({ value: item, line })),
  );
  return { requests, errors };
}
