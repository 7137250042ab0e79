import type { OwnerSource } from 'backstage-plugin-api-readiness-common/internal';
import { toEntityRef } from '../../model/entityRefs';
import { unique } from '../../util/json/values';
import { yieldToEventLoop } from '../../util/runtime/timeSlices';
import type { ListedApi } from '../apiIdentity';
import { CODEOWNERS_PATHS } from '../files';
import { lineOf, type ParsedRegister } from '../register/parse';
import { selectApis, selectorOf } from '../register/selectors';
import type { OwnerClaim, RepositoryContent } from '../types';
import type { Clues } from './clues';
import { ruleFor } from './codeowners';
import { foldersAround } from './places';

function claimsOn(file: string, clues: Clues): OwnerClaim[] {
  const [codeowners] = CODEOWNERS_PATHS.flatMap(
    path => clues.codeowners.get(path) ?? [],
  );
  const rule = codeowners && ruleFor(codeowners.rules, file);
  const entity = ['', ...foldersAround(file)]
    .flatMap(folder => clues.catalogOwners.get(folder) ?? [])
    .at(-1);
  const claims: OwnerClaim[] = [];
  if (rule)
    claims.push({
      file,
      names: rule.handles,
      source: { from: 'codeowners', ...codeowners.location, line: rule.line },
    });
  if (entity)
    claims.push({
      file,
      names: [entity.owner],
      namespace: entity.namespace,
      source: { from: 'catalog-info', ...entity.location, line: entity.line },
    });
  return claims;
}

/** Who CODEOWNERS and catalog-info.yaml name as the owner of each file that holds a definition. */
export async function ownerClaimsOf(
  content: RepositoryContent,
  clues: Clues,
): Promise<OwnerClaim[]> {
  const files = [
    ...content.definitions,
    ...(content.setAside ?? []).map(({ definition }) => definition),
  ].map(({ location }) => location.path);
  const ownerClaims: OwnerClaim[] = [];
  for (const file of unique(files)) {
    ownerClaims.push(...claimsOn(file, clues));
    await yieldToEventLoop();
  }
  return ownerClaims;
}

/** The entity that Backstage's GitHub and GitLab providers create for a name. Undefined for an email address. */
function entityOf(name: string, namespace?: string): string | undefined {
  if (!name.includes('@')) return toEntityRef(name, namespace);
  if (!name.startsWith('@')) return undefined;
  const [user, ...team] = name.slice(1).split('/');
  return toEntityRef(team.length > 0 ? team.join('-') : `user:${user}`);
}

interface Ownership {
  owner: string;
  source: OwnerSource;
}

const isTeam = ({ owner }: Ownership) => owner.startsWith('group:');

/** Finds an API's owner: the register's, else that of CODEOWNERS, else that of the nearest catalog-info.yaml. */
export function createOwnerFinder(
  apis: ListedApi[],
  registers: ParsedRegister[],
  claims: OwnerClaim[],
): (api: ListedApi) => Ownership | undefined {
  const registered = new Map<ListedApi, Ownership>();
  for (const { entries, location, lines } of registers)
    entries.apis.forEach((entry, index) => {
      if (!entry.owner) return;
      const line = lineOf(lines, ['apis', index, 'owner']);
      for (const api of selectApis(apis, selectorOf(entry)))
        registered.set(api, {
          owner: entry.owner,
          source: { from: 'register', ...location, line },
        });
    });
  const mapped = new Map(
    registers
      .flatMap(({ entries }) => Object.entries(entries.owners ?? {}))
      .map(([name, owner]) => [name.toLowerCase(), owner]),
  );
  const byFile = Map.groupBy(
    claims,
    ({ source, file }) => `${source.repository}\n${file}`,
  );

  function ownershipOf({ names, namespace, source }: OwnerClaim): Ownership[] {
    return names.flatMap(written => {
      const owner =
        mapped.get(written.toLowerCase()) ?? entityOf(written, namespace);
      return owner ? [{ owner, source: { ...source, written } }] : [];
    });
  }

  function claimedOwner(onFile: OwnerClaim[] = []): Ownership | undefined {
    const found = onFile.flatMap(ownershipOf);
    // People leave, and their order says nothing, so any team is a better owner than the first of several.
    const isShared = unique(onFile.at(0)?.names ?? []).length > 1;
    return (isShared && found.find(isTeam)) || found[0];
  }

  return api =>
    registered.get(api) ??
    claimedOwner(
      byFile.get(`${api.location?.repository}\n${api.location?.path}`),
    );
}
