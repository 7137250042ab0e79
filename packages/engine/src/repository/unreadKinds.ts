// What is known of the kinds in files that could not be read.
import { unique } from '../util/json/values';
import type { ApiDefinition } from '../model/definitions';
import type { ApiIdentity } from './apiIdentity';
import type { ParsedRegister } from './register/parse';
import { selectApis, selectorsIn } from './register/selectors';
import type { Located, RepositoryContent } from './types';

/** Keeps the last good definitions, so that a typo in a file does not remove its API and its blocks from the portal. @public */
export function withLastGoodDefinitions(
  content: RepositoryContent,
  before: RepositoryContent | undefined,
): RepositoryContent {
  const isLost = ({ id, kind, location }: Located<ApiDefinition>) =>
    content.unreadKinds.includes(kind) &&
    (content.problems.some(({ path }) => path === location.path) ||
      content.unrenderedPaths?.includes(location.path)) &&
    !content.definitions.some(definition => definition.id === id);
  const lost = (before?.definitions ?? []).filter(isLost);
  // A register may list a set-aside definition as an API, so keep those too.
  const lostAside = (before?.setAside ?? []).filter(({ definition }) =>
    isLost(definition),
  );
  const files = new Set(
    [...lost, ...lostAside.map(({ definition }) => definition)].map(
      ({ location }) => location.path,
    ),
  );
  return {
    ...content,
    definitions: [...content.definitions, ...lost],
    setAside: [...(content.setAside ?? []), ...lostAside],
    ownerClaims: [
      ...(content.ownerClaims ?? []),
      ...(before?.ownerClaims ?? []).filter(({ file }) => files.has(file)),
    ],
  };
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
