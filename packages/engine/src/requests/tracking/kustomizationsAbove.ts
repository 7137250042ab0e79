import path from 'node:path';
import { parseYaml } from 'backstage-plugin-api-readiness-common/internal';
import { z } from 'zod';
import { KUSTOMIZATION_NAMES } from '../../repository/rendering/kustomizeJob';
import type { KustomizationAbove } from './types';

const paths = z.array(z.string()).nullish();
const listsSchema = z.object({
  resources: paths,
  bases: paths,
  components: paths,
});

/** Undefined if the file cannot be understood. */
function entriesOf(text: string): string[] | undefined {
  const { documents, errors } = parseYaml(text);
  const lists = listsSchema.safeParse(documents[0]?.value).data;
  return errors.length > 0 || !lists
    ? undefined
    : Object.values(lists).flatMap(list => list ?? []);
}

/** Each kustomization from a file's folder up to the root, and whether building it would include the file. */
export async function kustomizationsAbove(
  file: string,
  read: (path: string) => Promise<string | undefined>,
): Promise<KustomizationAbove[]> {
  const found: KustomizationAbove[] = [];
  const including = new Set([path.posix.resolve('/', file)]);
  const folders = file.split('/').slice(0, -1);
  for (let depth = folders.length; depth >= 0; depth--) {
    const folder = folders.slice(0, depth).join('/');
    for (const name of KUSTOMIZATION_NAMES) {
      const own = path.posix.join(folder, name);
      const text = await read(own);
      if (text === undefined) continue;
      // Assume that an unparsable kustomization includes the file, so that it is not wrongly blamed.
      const includesFile =
        entriesOf(text)?.some(entry =>
          including.has(path.posix.resolve('/', folder, entry)),
        ) ?? true;
      if (includesFile) including.add(path.posix.resolve('/', folder));
      found.push({ path: own, includesFile });
      break;
    }
  }
  return found;
}
