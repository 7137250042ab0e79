import {
  readAllPages,
  type Estate,
} from 'backstage-plugin-api-readiness-common/internal';
import { usePolled } from './usePolled';

/** Every estate. Undefined until they have loaded. */
export function useEstates(): Estate[] | undefined {
  return usePolled(['estates'], client =>
    readAllPages(page => client.listEstates(page)),
  ).data;
}
