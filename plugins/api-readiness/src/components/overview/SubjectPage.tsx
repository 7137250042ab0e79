import { Link, Text } from '@backstage/ui';
import { useLocation } from 'react-router-dom';
import type { Subject } from '../../entity';
import { DetailsHref } from '../card/links';
import { SubjectCard } from '../card/SubjectCard';
import common from '../common/common.module.css';
import { Details } from '../details/Details';
import { pageFor } from './useSubjectLinks';

/** Replaces the entity page of an API or an estate that the catalog does not have. */
export function SubjectPage({ subject }: { subject: Subject }): JSX.Element {
  const { pathname } = useLocation();
  return (
    <DetailsHref.Provider value={pageFor(pathname, subject)}>
      <div className={`${common.root} ${common.tight}`}>
        <Link href={pathname}>All APIs</Link>
        <Text as="h2" variant="title-small" weight="bold">
          {'api' in subject ? subject.api : subject.estate}
        </Text>
      </div>
      <SubjectCard subject={subject} />
      <Details subject={subject} />
    </DetailsHref.Provider>
  );
}
