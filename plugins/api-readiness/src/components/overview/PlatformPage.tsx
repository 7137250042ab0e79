import { Text } from '@backstage/ui';
import type { Overview } from 'backstage-plugin-api-readiness-common/internal';
import { useSpread } from '../../hooks/useSpread';
import { GitReads } from '../actions/useOwnerActions';
import common from '../common/common.module.css';
import { Loaded } from '../common/Loaded';
import { Panel } from '../common/Panel';
import { ApiMatrix } from './ApiMatrix';
import { Incidents } from './Incidents';
import { PackageMatrix } from './PackageMatrix';
import { Problems } from './Problems';
import { SetAside } from './SetAside';
import { Sources } from './Sources';
import { useOverview } from './useOverview';
import { useSubjectLinks } from './useSubjectLinks';
import { Warnings } from './Warnings';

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

/** For the platform team: incidents, every verdict, packages, sources and problems. */
export function PlatformPage(): JSX.Element {
  const state = useOverview();
  const { instancesOf } = useSubjectLinks();
  const { data } = state;
  const gitReads = useSpread(
    data?.platform.repositories.map(({ readAt }) => readAt).join(),
  );
  return (
    <GitReads.Provider value={gitReads}>
      <Text as="h2" variant="title-small" weight="bold">
        Which APIs work, and where?
      </Text>
      {data && (
        <Incidents
          incidents={data.incidents}
          labels={data.labels}
          hrefOf={(api, estate, incident) =>
            instancesOf(api, {
              estate,
              ...(incident && { incident }),
            })
          }
        />
      )}
      <Panel title="APIs">
        <Loaded state={state} what="the APIs">
          {overview => (
            <>
              <Warnings overview={overview}>
                Details are at the bottom of this page.
              </Warnings>
              {overview.total === 0 ? (
                <p className={common.muted}>{emptyMessage(overview)}</p>
              ) : (
                <ApiMatrix overview={overview} state={state} />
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
    </GitReads.Provider>
  );
}
