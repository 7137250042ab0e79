/** A bare name is a group in the default namespace, as it is in the catalog. */
export function toEntityRef(
  owner: string,
  defaultNamespace = 'default',
): string {
  const [, kind = 'group', namespace = defaultNamespace, name] =
    /^(?:([^:/]+):)?(?:([^:/]+)\/)?(.*)$/s.exec(owner) ?? [];
  return name ? `${kind}:${namespace}/${name}`.toLowerCase() : owner;
}
