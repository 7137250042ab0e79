import { Alert, Link } from '@backstage/ui';
import {
  ANNOTATION_INSTANCE,
  hasCountedInstances,
  parseInstanceRef,
  provisioningSince,
  type Instance,
  type InstanceRef,
  type InstanceState,
} from 'backstage-plugin-api-readiness-common/internal';
import type { ApiReadinessApi } from '../../api';
import type { Subject } from '../../entity';
import { useEntityLinks } from '../../hooks/useEntityLinks';
import { usePolled } from '../../hooks/usePolled';
import { Age } from '../common/Age';
import common from '../common/common.module.css';
import { Loaded } from '../common/Loaded';
import { Panel } from '../common/Panel';
import { Pill, StatePill } from '../common/Pill';
import { Slow } from '../common/Slow';
import { Withheld } from '../common/text';
import { InstanceTree } from '../details/InstanceTree';
import { InstanceActions } from '../request/InstanceActions';

const TITLE = 'Is this instance working?';

const HEADLINES: Record<InstanceState, string> = {
  healthy: 'The instance is ready.',
  failing: 'The instance is failing.',
  silent: 'One of its objects has reported no status.',
  unknown: "The instance's state is unknown.",
  progressing: 'The instance is not ready yet.',
  deleting: 'The instance is being deleted.',
  paused: 'The instance is paused.',
};

type Found = Instance | 'gone' | 'unknown' | 'withheld';

async function find(client: ApiReadinessApi, ref: InstanceRef): Promise<Found> {
  const { items, restricted } = await client.listInstances({
    ...ref,
    namespace: ref.namespace ?? '',
  });
  const instance = items.find(({ name }) => name === ref.name);
  if (instance) return instance;
  if (restricted) return 'withheld';
  const { estates } = await client.getApi(ref.api);
  return hasCountedInstances(estates[ref.estate]) ? 'gone' : 'unknown';
}

function InstanceStatus({ instance }: { instance: Instance }): JSX.Element {
  const { api, estate, namespace, state, stale, nodes, createdAt } = instance;
  const linkTo = useEntityLinks();
  const { data: known } = usePolled(['api', api], client => client.getApi(api));
  const link = (subject: Subject, text: string) => {
    const href = linkTo(subject);
    return href ? <Link href={href}>{text}</Link> : text;
  };
  return (
    <>
      <div className={common.tight}>
        <p className={common.inline}>
          {stale ? <Pill>Was {state}</Pill> : <StatePill state={state} />}
          <span className={common.headline}>
            {stale
              ? `${estate} cannot be read, so this is the last known state.`
              : HEADLINES[state]}
          </span>
        </p>
        <Slow of={instance} since={provisioningSince(instance)} />
        <p className={common.muted}>
          {link({ api }, known?.label ?? nodes[0].kind)}{' '}
          {namespace && `in ${namespace} `}on {link({ estate }, estate)}
          {createdAt && (
            <>
              , created <Age time={createdAt} />
            </>
          )}
        </p>
      </div>
      <InstanceTree instance={instance} />
    </>
  );
}

function Card({ target }: { target: InstanceRef }): JSX.Element {
  const { api, estate, name } = target;
  const state = usePolled(['instance', target], client => find(client, target));
  const notice = (title: string, description: string) => (
    <Alert status="info" icon title={title} description={description} />
  );
  const absent = {
    gone: notice(
      'This instance no longer exists',
      `${estate} had no instance named ${name} when it was last read.`,
    ),
    unknown: notice(
      "The instance's state is unknown",
      `The instances of ${api} on ${estate} cannot be read now. This instance may still exist.`,
    ),
    withheld: (
      <>
        <p>
          This instance no longer exists, or you do not have permission to see
          it.
        </p>
        <Withheld what="Instances of other teams are" />
      </>
    ),
  };
  return (
    <Panel
      title={TITLE}
      isQuestion
      actions={
        typeof state.data === 'object' && <InstanceActions instance={target} />
      }
    >
      <Loaded
        state={state}
        what="this instance"
        refusals={{
          403: <Withheld what="This instance's state and errors are" />,
          404: notice('Unknown API', `No repository or estate defines ${api}.`),
        }}
      >
        {found =>
          typeof found === 'string' ? (
            absent[found]
          ) : (
            <InstanceStatus instance={found} />
          )
        }
      </Loaded>
    </Panel>
  );
}

export function InstanceCard({
  annotation,
}: {
  annotation: string;
}): JSX.Element {
  const target = parseInstanceRef(annotation);
  if (target) return <Card target={target} />;
  return (
    <Panel title={TITLE} isQuestion>
      <Alert
        status="warning"
        icon
        title={`The annotation ${ANNOTATION_INSTANCE} is not valid`}
        description={`It is "${annotation}". Write it as <estate>/<API id>/<namespace>/<name>.`}
      />
    </Panel>
  );
}
