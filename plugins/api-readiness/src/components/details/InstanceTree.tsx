import type { Defect, Instance } from 'backstage-plugin-api-readiness-common';
import { usePolled } from '../../hooks/usePolled';
import { Age } from '../common/Age';
import common from '../common/common.module.css';
import { Messages } from '../common/Messages';
import { More } from '../common/Panel';
import { Prose } from '../common/text';
import { DiagnosisView } from '../explain/DiagnosisView';
import styles from './details.module.css';
import { Outputs } from './Outputs';
import { TreePicture } from './TreePicture';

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
  const diagnosis = instance.diagnosis?.defect ? undefined : instance.diagnosis;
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
          {defects(instance.observedDefects).map(defect => (
            <KnownDefect key={defect.id} lead="Known defect" defect={defect} />
          ))}
          {diagnosis && (
            <p>
              <strong>{diagnosis.summary}</strong>
            </p>
          )}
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
          <Messages node={cause} />
          {diagnosis && (
            <More label="Cause and fix">
              <div className={common.stack}>
                <DiagnosisView diagnosis={diagnosis} />
              </div>
            </More>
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
      {instance.outputs && <Outputs outputs={instance.outputs} />}
      <TreePicture nodes={instance.nodes} cause={cause} />
      {instance.composition && (
        <p className={common.small}>
          Composition <code>{instance.composition}</code>
          {instance.revision && (
            <>
              , {instance.heldAt ? 'held at' : 'at'} revision{' '}
              <code>{instance.revision}</code>
            </>
          )}
        </p>
      )}
    </>
  );
}
