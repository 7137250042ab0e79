import fs from 'node:fs';
import path from 'node:path';
import { GitCheckout, HistoryError } from 'api-readiness-engine';

/** The Git repository that holds some requests. */
interface RequestsCheckout {
  url: string;
  /** A file's path in the repository. Undefined if the file is outside it. */
  pathOf(file: string): string | undefined;
}

/** Undefined unless the file is in a checkout that has an `origin`. */
export async function checkoutOf(
  file: string,
): Promise<RequestsCheckout | undefined> {
  if (!fs.existsSync(file)) return undefined;
  const folder = path.dirname(path.resolve(file));
  try {
    const checkout = GitCheckout.open(folder);
    const [url] = await checkout.lines('config', '--get', 'remote.origin.url');
    const pathOf = (other: string) => {
      const relative = path.relative(folder, other).split(path.sep);
      const inner = path.posix.join(checkout.prefix, ...relative);
      return inner.startsWith('../') ? undefined : inner;
    };
    return url ? { url, pathOf } : undefined;
  } catch (error) {
    if (error instanceof HistoryError) return undefined;
    throw error;
  }
}
