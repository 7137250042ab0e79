import {
  ACTOR_LABELS,
  parseInstanceRef,
  provisioningSince,
  stringifyInstanceRef,
  type Instance,
} from 'backstage-plugin-api-readiness-common/internal';
import { usePolled } from '../../hooks/usePolled';
import { useUrlState } from '../../hooks/useUrlState';
import common from '../common/common.module.css';
import { Expandable } from '../common/Expandable';
import { Loaded } from '../common/Loaded';
import { Section } from '../common/Panel';
import { Pill, StatePill } from '../common/Pill';
import { Slow } from '../common/Slow';
import { Prose } from '../common/text';
import { InstanceActions } from '../request/InstanceActions';
import styles from './details.module.css';
import { InstanceTree } from './InstanceTree';

interface InstanceRowProps {
  instance: Instance;
  /** The API's name, shown instead of the estate's in a list of several APIs' instances. */
  apiLabel?: string;
}

/** Why the instance is not healthy. If it fails, this gives the cause in words, and who acts. */
function Cause({
  instance: { state, nodes, cause, diagnosis, requestDefects },
}: {
  instance: Instance;
}): JSX.Element {
  if (cause === undefined)
    return (
      <span className={common.muted}>
        {requestDefects.length > 0 && 'Matches a known defect'}
      </span>
    );
  const { kind, summary, message, warnings } = nodes[cause];
  if (state !== 'failing')
    return (
      <span className={common.muted}>
        {kind}: {summary}
      </span>
    );
  return (
    <span className={common.tight}>
      <span className={styles.clamped}>
        {diagnosis ? (
          <Prose>{diagnosis.summary}</Prose>
        ) : (
          `${kind}: ${message ?? warnings?.[0]?.message ?? summary}`
        )}
      </span>
      {/* As in a verdict, the API's owner acts if the cause does not say who does. */}
      <span className={common.small}>
        Who acts:{' '}
        <strong>{ACTOR_LABELS[diagnosis?.actor ?? 'platform']}</strong>
      </span>
    </span>
  );
}

/** The URL records the row that was opened last. */
export function InstanceRow({
  instance,
  apiLabel,
}: InstanceRowProps): JSX.Element {
  const [get, set] = useUrlState();
  const ref = stringifyInstanceRef(instance);
  const isTarget = get('instance') === ref;
  const { state, stale, namespace, name, estate } = instance;
  return (
    <Expandable
      isTarget={isTarget}
      onToggle={isOpen =>
        (isOpen || isTarget) && set({ instance: isOpen ? ref : '' })
      }
      summary={
        <>
          <span>
            {stale ? <Pill>Was {state}</Pill> : <StatePill state={state} />}
          </span>
          <span>
            {namespace && <span className={common.muted}>{namespace}/</span>}
            <strong>{name}</strong>
          </span>
          <span>{apiLabel ?? estate}</span>
          <span className={common.tight}>
            <Slow of={instance} since={provisioningSince(instance)} />
            <Cause instance={instance} />
          </span>
        </>
      }
    >
      <InstanceTree instance={instance} />
      <InstanceActions instance={instance} />
    </Expandable>
  );
}

/** Shows the instance that the URL names, when it is not on the list's current page. */
export function LinkedInstance({
  target,
  children,
}: {
  target: string;
  children(instance: Instance): JSX.Element;
}): JSX.Element {
  const state = usePolled(['linked-instance', target], async client => {
    const ref = parseInstanceRef(target);
    return ref
      ? client.listInstances({ ...ref, namespace: ref.namespace ?? '' })
      : { items: [], total: 0, restricted: false };
  });
  return (
    <Section title="Linked instance">
      <Loaded state={state} what="the linked instance">
        {({ items, restricted }) =>
          items.length > 0 ? (
            <ul className={common.rows} aria-label="Linked instance">
              {items.map(children)}
            </ul>
          ) : (
            <p role="status">
              <code>{target}</code> is not among the instances that{' '}
              {restricted ? 'you may see' : 'were last seen'}.
            </p>
          )
        }
      </Loaded>
    </Section>
  );
}
