import { useLocation } from 'react-router-dom';
import { TAB_PATH, type Subject } from '../../entity';
import { useEntityLinks } from '../../hooks/useEntityLinks';

export const pageFor = (pathname: string, subject: Subject): string =>
  `${pathname}?${new URLSearchParams('api' in subject ? { showApi: subject.api } : { showEstate: subject.estate })}`;

/** Links to the catalog's page of an API or an estate, or to our own where the catalog has none. */
export function useSubjectLinks(): {
  hrefOf(subject: Subject): string;
  instancesOf(api: string, filters: Record<string, string>): string;
} {
  const { pathname } = useLocation();
  const entityLink = useEntityLinks();
  return {
    hrefOf: subject => entityLink(subject) ?? pageFor(pathname, subject),
    instancesOf(api, filters) {
      const entity = entityLink({ api });
      const query = new URLSearchParams(filters);
      return entity
        ? `${entity}${TAB_PATH}?${query}`
        : `${pageFor(pathname, { api })}&${query}`;
    },
  };
}
