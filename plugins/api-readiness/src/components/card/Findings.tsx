import {
  ACTOR_LABELS,
  isModuleFinding,
  nextStepOf,
  type Finding,
  type FindingDetail,
} from 'backstage-plugin-api-readiness-common/internal';
import common from '../common/common.module.css';
import { Copyable } from '../common/Copy';
import { More } from '../common/Panel';
import { NextStepLine, Prose, Verbatim, Withheld } from '../common/text';
import styles from './card.module.css';

function Detail({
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
}: {
  detail: FindingDetail;
  isRepeat: boolean;
}): JSX.Element {
  const names = instances
    .map(name => (namespace ? `${namespace}/${name}` : name))
    .join(', ');
  return (
    <>
      <p className={common.small}>
        {names &&
          `${names}${count > instances.length ? ` and ${count - instances.length} more` : ''} · `}
        {summary}
      </p>
      {error && !isRepeat && <Verbatim>{error}</Verbatim>}
      {diagnosis && !isRepeat && <p>{diagnosis}</p>}
      {actor && !isRepeat && (
        <p>
          <strong>{ACTOR_LABELS[actor]}:</strong> {action}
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

/** Leaves out `reason` and `next`, which are shown above the list, and errors that an earlier finding quoted. */
export function Findings({
  findings,
  reason,
  next,
}: {
  findings: Finding[];
  reason: string;
  next?: string;
}): JSX.Element {
  const firstWith = (error?: string) =>
    findings.find(finding =>
      finding.details?.some(detail => detail.error === error),
    );
  return (
    <ul className={common.list}>
      {findings.map((finding, index) => (
        <li
          key={index}
          className={`${styles.finding} ${common.tight}`}
          data-effect={finding.effect}
        >
          {finding.message !== reason && (
            <p>
              <Prose>{finding.message}</Prose>
            </p>
          )}
          {isModuleFinding(finding) && (
            <p className={common.small}>
              From a module: <code>{finding.code}</code>
            </p>
          )}
          {finding.explanation && (
            <p>
              <strong>What it means:</strong>{' '}
              <Prose>{finding.explanation}</Prose>
            </p>
          )}
          {finding.details?.map((detail, position) => (
            <Detail
              key={position}
              detail={detail}
              isRepeat={firstWith(detail.error) !== finding}
            />
          ))}
          {finding.detailsOmitted && (
            <p className={common.small}>And {finding.detailsOmitted} more.</p>
          )}
          {finding.detailsWithheld && (
            <Withheld
              what={
                finding.details
                  ? "Other teams' details are"
                  : 'Instance names and error texts are'
              }
            />
          )}
          {finding.next !== next && <NextStepLine {...nextStepOf(finding)} />}
        </li>
      ))}
    </ul>
  );
}
