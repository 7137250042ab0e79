import { parse } from 'node:querystring';
import { PATH_PARAMETER, type Input, type Route } from '../rest/route';

export interface Call<Services> {
  route: Route<Services>;
  input: Input;
}

/** The GET that a path and its query mean. There is none for bad input, or for a route that audits each call. */
export function findCall<Services>(
  routes: Route<Services>[],
  url: string,
): Call<Services> | undefined {
  const [path, search = ''] = url.split('?', 2);
  for (const route of routes) {
    if (route.method !== 'get' || route.audit) continue;
    const pattern = route.path.replace(PATH_PARAMETER, '(?<$1>[^/]+)');
    const match = new RegExp(`^${pattern}$`).exec(path);
    if (!match) continue;
    try {
      const params = Object.entries(match.groups ?? {}).map(([name, text]) => [
        name,
        decodeURIComponent(text),
      ]);
      const input = {
        params: Object.fromEntries(params),
        query: route.query?.parse({ ...parse(search) }),
        body: undefined,
      };
      return { route, input };
    } catch {
      return undefined;
    }
  }
  return undefined;
}
