// Where a request's file belongs, going by what Git shows that its estate applies.
import path from 'node:path/posix';
import {
  nextStep,
  type PreflightReason,
} from 'backstage-plugin-api-readiness-common/internal';
import { repositoryKey } from '../ecosystems/delivery/origins';
import { folderOf } from '../ecosystems/delivery/repositoryDeliveries';
import { foldersAbove, resolve } from '../repository/rendering/Tree';
import type { AppliedFolders, Platform } from '../repository/types';
import { listOf } from '../util/strings/phrases';
import type { EstateStatus } from '../verdicts/types';
import { PLATFORM_TEAM } from './deliveryReasons';

const FOR_REQUESTS =
  /(?:^|\/)(?:requests|claims|instances|xrs|tenants|teams)(?:\/|$)/i;
const DEFAULT_BRANCHES = ['HEAD', 'main', 'master'];
const MAX_NAMED = 3;

/** An estate, and where its requests are configured to go. @public */
export interface RequestDestination {
  name: string;
  requests?: { url: string; path: string; branch?: string };
}

type Folders = AppliedFolders['folders'];

/** Undefined unless the repository for requests was read, from its root and on the same branch. */
function appliedBy(
  { name, requests }: RequestDestination,
  { applied = [] }: Pick<Platform, 'applied'>,
): Folders | undefined {
  if (!requests) return undefined;
  const { url, branch = 'HEAD' } = requests;
  return applied.find(({ estate, url: link = '' }) => {
    const [, repository, ref] =
      /^(.*?)(?:\/-)?\/(?:tree|blob)\/(.+)$/.exec(link) ?? [];
    return (
      estate === name &&
      repository &&
      repositoryKey(repository) === repositoryKey(url) &&
      (ref === branch || [ref, branch].every(b => DEFAULT_BRANCHES.includes(b)))
    );
  })?.folders;
}

/** @param depth - How many folders above its own a kustomization can be, and still be made to list the file. */
function isApplied(file: string, folders: Folders, depth: number): boolean {
  const takes = new Map(folders.map(folder => [folder.path, folder.takes]));
  for (const [distance, folder] of foldersAbove(file).entries()) {
    const taken = takes.get(folder);
    if (taken === 'listed') return distance <= depth;
    if (taken === 'tree' || (taken && distance === 0)) return true;
  }
  return false;
}

/** The estate's own folders, or only those that are named for requests if there are any. */
function candidatesIn(folders: Folders): string[] {
  const own = folders.filter(({ isOwn }) => isOwn).map(folder => folder.path);
  const named = own.filter(folder => FOR_REQUESTS.test(folder));
  return named.length > 0 ? named : own;
}

/** The configured folder. Where that is the root, which the estate does not apply, the one folder that evidently fits. @public */
export function requestFolderOf(
  estate: RequestDestination,
  platform: Pick<Platform, 'applied'>,
): string {
  const configured = resolve(estate.requests?.path ?? '.');
  const folders = appliedBy(estate, platform);
  if (configured !== '.' || !folders) return configured;
  const [only, ...others] = candidatesIn(folders);
  const isRootApplied = folders.some(folder => folder.path === '.');
  return only && others.length === 0 && !isRootApplied ? only : configured;
}

/** Warns of a new file that Git shows that the estate would never apply. @public */
export function folderReasons(
  { file, namespace }: { file: string; namespace?: string },
  estate: RequestDestination,
  platform: Pick<Platform, 'applied'>,
  status?: Pick<EstateStatus, 'assessment'>,
): PreflightReason[] {
  // The estate may have a GitOps object that is not in Git. `deliveryReasons` judges that one.
  if (folderOf(status?.assessment?.requestDeliveries, file)) return [];
  const folders = appliedBy(estate, platform);
  if (!folders || isApplied(file, folders, namespace ? 1 : 0)) return [];
  const candidates = candidatesIn(folders).slice(0, MAX_NAMED);
  const example =
    candidates.length > 0 ? ` It applies ${listOf(candidates)}.` : '';
  return [
    {
      code: 'not-applied',
      effect: 'warns',
      message: `No Flux or Argo CD object in Git applies ${path.dirname(file)}/ to ${estate.name}, so merging the request would create nothing.${example}`,
      next: nextStep(
        PLATFORM_TEAM,
        "set the estate's `requests.path` to a folder that it applies.",
      ).next,
    },
  ];
}
