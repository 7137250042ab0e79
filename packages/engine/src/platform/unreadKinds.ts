// What is known of the kinds in files that could not be read.
import { unique } from '../json/values';
import type { ApiIdentity } from './apiIdentity';
import type { ParsedRegister } from './register/parse';
import { selectApis, selectorsIn } from './register/selectors';
import type { RepositoryContent } from './types';

/** A slip in a definition's file must not take its API, and its blocks, out of the portal. @public */
export function withLastGoodDefinitions(
  content: RepositoryContent,
  before: RepositoryContent | undefined,
): RepositoryContent {
  const lost = (before?.definitions ?? []).filter(
    ({ id, kind, location }) =>
      content.unreadKinds.includes(kind) &&
      (content.problems.some(({ path }) => path === location.path) ||
        content.unrenderedPaths?.includes(location.path)) &&
      !content.definitions.some(definition => definition.id === id),
  );
  return { ...content, definitions: [...content.definitions, ...lost] };
}

export function listUnreadKinds(
  named: string[],
  apis: ApiIdentity[],
  registers: ParsedRegister[],
): string[] {
  const registered = new Set(
    registers.flatMap(selectorsIn).map(selector => selector.split('.')[0]),
  );
  return unique(named).filter(
    kind => registered.has(kind) && selectApis(apis, kind).length === 0,
  );
}
