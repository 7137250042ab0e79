import type {
  Defect,
  Instance,
  InstanceNode,
} from 'backstage-plugin-api-readiness-common';
import { usePolled } from '../../hooks/usePolled';
import { Age } from '../common/Age';
import common from '../common/common.module.css';
import { Messages } from '../common/Messages';
import { More } from '../common/Panel';
import { StatePill } from '../common/Pill';
import { Prose } from '../common/text';
import { DiagnosisView } from '../explain/DiagnosisView';
import styles from './details.module.css';

interface Branch {
  node: InstanceNode;
  children: Branch[];
}

function toBranches(nodes: InstanceNode[]): Branch[] {
  const levels: Branch[][] = [[]];
  for (const node of nodes) {
    const branch = { node, children: [] };
    levels[node.depth].push(branch);
    levels[node.depth + 1] = branch.children;
  }
  return levels[0];
}

function Branches({
  branches,
  cause,
}: {
  branches: Branch[];
  cause?: InstanceNode;
}): JSX.Element {
  return (
    <>
      {branches.map(({ node, children }, index) => (
        <li key={index}>
          <div className={common.tight}>
            <p className={common.inline}>
              <StatePill state={node.state} />
              <span>
                <strong>{node.kind}</strong> {node.name}
              </span>
              <span className={node.vendor ? undefined : common.small}>
                {' '}
                {node === cause ? 'Root cause (see above)' : node.summary}
              </span>
            </p>
            {node !== cause && <Messages node={node} />}
          </div>
          {children.length > 0 && (
            <ul>
              <Branches branches={children} cause={cause} />
            </ul>
          )}
        </li>
      ))}
    </>
  );
}

function KnownDefect({
  lead,
  defect,
}: {
  lead: string;
  defect: Defect;
}): JSX.Element {
  return (
    <p>
      <strong>
        {lead}: {defect.title.replace(/\.$/, '')}.
      </strong>{' '}
      {defect.explanation && <Prose>{defect.explanation}</Prose>}
    </p>
  );
}

export function InstanceTree({
  instance,
}: {
  instance: Instance;
}): JSX.Element {
  const { data: api } = usePolled(['api', instance.api], client =>
    client.getApi(instance.api),
  );
  const defects = (ids: string[]) =>
    api?.defects.filter(defect => ids.includes(defect.id)) ?? [];
  const cause =
    instance.cause === undefined ? undefined : instance.nodes[instance.cause];
  return (
    <>
      {cause && (
        <div
          className={`${styles.cause} ${common.tight}`}
          data-failing={instance.state === 'failing'}
        >
          <h4 className={common.sectionTitle}>
            {instance.state === 'progressing' ? 'Waiting for' : 'Root cause'}
          </h4>
          <p>
            <strong>{cause.kind}</strong> {cause.name} · {cause.summary}
            {cause.since && cause.state !== 'unknown' && (
              <span className={common.muted}>
                {' '}
                · began <Age time={cause.since} />
              </span>
            )}
          </p>
          {instance.hiddenFailure && (
            <p>
              The request itself reports Ready, so its owner may not know of
              this failure.
            </p>
          )}
          {defects(instance.observedDefects).map(defect => (
            <KnownDefect key={defect.id} lead="Known defect" defect={defect} />
          ))}
          <Messages node={cause} />
          {instance.diagnosis && !instance.diagnosis.defect && (
            <>
              <p>
                <strong>{instance.diagnosis.summary}</strong>
              </p>
              <More label="Cause and fix">
                <div className={common.stack}>
                  <DiagnosisView diagnosis={instance.diagnosis} />
                </div>
              </More>
            </>
          )}
        </div>
      )}
      {defects(instance.requestDefects).map(defect => (
        <KnownDefect
          key={defect.id}
          lead="This request matches a known defect"
          defect={defect}
        />
      ))}
      <ul className={styles.tree} aria-label="Composed objects">
        <Branches branches={toBranches(instance.nodes)} cause={cause} />
      </ul>
    </>
  );
}
