import {
  ACTOR_LABELS,
  type FindingDetail,
} from 'backstage-plugin-api-readiness-common/internal';
import common from '../common/common.module.css';
import { Copyable } from '../common/Copy';
import { More } from '../common/Panel';
import { Verbatim } from '../common/text';

export function FindingDetailView({
  detail: {
    summary,
    error,
    diagnosis,
    actor,
    action,
    fix,
    namespace,
    count = 0,
    instances = [],
  },
  isRepeat,
  next,
}: {
  detail: FindingDetail;
  isRepeat: boolean;
  /** The next step that is already on screen, so that it is not repeated. */
  next: string;
}): JSX.Element {
  const names = instances
    .map(name => (namespace ? `${namespace}/${name}` : name))
    .join(', ');
  const hidesAction = next.toLowerCase().endsWith(action?.toLowerCase() ?? '');
  return (
    <>
      <p className={common.small}>
        {names &&
          `${names}${count > instances.length ? ` and ${count - instances.length} more` : ''} · `}
        {summary}
      </p>
      {error && !isRepeat && <Verbatim>{error}</Verbatim>}
      {diagnosis && !isRepeat && <p>{diagnosis}</p>}
      {action && !isRepeat && !hidesAction && (
        <p>
          {actor && <strong>{ACTOR_LABELS[actor]}: </strong>}
          {action}
        </p>
      )}
      {fix && (
        <More label="Minimal RBAC rule that fixes it">
          <div className={common.tight}>
            <Copyable>{fix.manifest}</Copyable>
            <p className={common.small}>
              Or, if the role is generated from the controller's source:
            </p>
            <Verbatim>{fix.marker}</Verbatim>
          </div>
        </More>
      )}
    </>
  );
}
