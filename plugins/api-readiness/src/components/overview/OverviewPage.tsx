import { Alert, Link, Text } from '@backstage/ui';
import type { Overview } from 'backstage-plugin-api-readiness-common/internal';
import { useLocation } from 'react-router-dom';
import { TAB_PATH, type Subject } from '../../entity';
import { useEntityLinks } from '../../hooks/useEntityLinks';
import { useUrlState } from '../../hooks/useUrlState';
import { GitReadAt } from '../actions/useOwnerActions';
import { DetailsHref } from '../card/links';
import { SubjectCard } from '../card/SubjectCard';
import common from '../common/common.module.css';
import { Loaded } from '../common/Loaded';
import { Panel } from '../common/Panel';
import { Details } from '../details/Details';
import { ApiMatrix } from './ApiMatrix';
import { Incidents } from './Incidents';
import { PackageMatrix } from './PackageMatrix';
import { Problems } from './Problems';
import { SetAside } from './SetAside';
import { Sources } from './Sources';
import { useOverview } from './useOverview';

function emptyMessage({
  estates,
  platform: { repositories, setAside },
}: Overview): string {
  if (repositories.length + estates.length === 0)
    return 'Nothing is configured. Add repositories and estates under apiReadiness in app-config.yaml.';
  const isUnread =
    repositories.some(({ readAt }) => !readAt) ||
    estates.some(({ observedAt }) => !observedAt);
  if (!isUnread && setAside?.length)
    return 'Every definition that was found is set aside. See Set aside, below.';
  return isUnread
    ? 'No APIs found yet: some sources have not been read. See Sources, below.'
    : 'No XRD, ResourceGraphDefinition or CRD was found in the repositories, and no XRD or ResourceGraphDefinition on the estates.';
}

function Warnings({
  estates,
  platform: { repositories },
}: Overview): JSX.Element {
  const warnings = [
    ...estates
      .filter(estate => estate.error)
      .map(({ name }) => `The estate ${name} cannot be read.`),
    ...repositories
      .filter(repository => repository.error)
      .map(({ name }) => `The repository ${name} cannot be read.`),
    ...repositories
      .filter(
        ({ register }) => register === 'broken' || register === 'last-good',
      )
      .map(({ name }) => `The register of ${name} has errors.`),
  ];
  return (
    <>
      {warnings.length > 0 && (
        <Alert
          status="warning"
          icon
          title={warnings.join(' ')}
          description="Details are at the bottom of this page."
        />
      )}
    </>
  );
}

const pageFor = (pathname: string, subject: Subject) =>
  `${pathname}?${new URLSearchParams('api' in subject ? { showApi: subject.api } : { showEstate: subject.estate })}`;

function Matrices(): JSX.Element {
  const state = useOverview();
  const { pathname } = useLocation();
  const entityLink = useEntityLinks();
  const { data } = state;
  const instancesOf = (api: string, estate: string, onlyFailing: boolean) => {
    const entity = entityLink({ api });
    const filters = new URLSearchParams({
      estate,
      ...(onlyFailing && { state: 'failing' }),
    });
    return entity
      ? `${entity}${TAB_PATH}?${filters}`
      : `${pageFor(pathname, { api })}&${filters}`;
  };
  return (
    <GitReadAt.Provider
      value={String(data?.platform.repositories.map(({ readAt }) => readAt))}
    >
      <Text as="h2" variant="title-small" weight="bold">
        Which APIs work, and where?
      </Text>
      {data && (
        <Incidents
          incidents={data.incidents}
          labels={data.labels}
          hrefOf={instancesOf}
        />
      )}
      <Panel title="APIs">
        <Loaded state={state} what="the APIs">
          {overview => (
            <>
              <Warnings {...overview} />
              {overview.total > 0 && overview.estates.length === 0 && (
                <Alert
                  status="info"
                  icon
                  title="No estate is configured, so there are no verdicts"
                  description="Add one under apiReadiness.estates in app-config.yaml."
                />
              )}
              {overview.total === 0 ? (
                <p className={common.muted}>{emptyMessage(overview)}</p>
              ) : (
                <ApiMatrix
                  overview={overview}
                  onShowMore={state.showMore}
                  hrefOf={subject =>
                    entityLink(subject) ?? pageFor(pathname, subject)
                  }
                />
              )}
            </>
          )}
        </Loaded>
      </Panel>
      {data && (
        <>
          <PackageMatrix pins={data.platform.pins} estates={data.estates} />
          <Sources
            repositories={data.platform.repositories}
            estates={data.estates}
          />
          <SetAside apis={data.platform.setAside} />
          <Problems platform={data.platform} />
        </>
      )}
    </GitReadAt.Provider>
  );
}

/** Replaces the entity page of an API or an estate that the catalog does not have. */
function SubjectPage({ subject }: { subject: Subject }): JSX.Element {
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

export function OverviewPage(): JSX.Element {
  const [get] = useUrlState();
  const [api, estate] = [get('showApi'), get('showEstate')];
  return api || estate ? (
    <SubjectPage subject={api ? { api } : { estate }} />
  ) : (
    <Matrices />
  );
}
