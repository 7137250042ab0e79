import {
  isModuleFinding,
  nextStepOf,
  type Finding,
} from 'backstage-plugin-api-readiness-common/internal';
import common from '../common/common.module.css';
import { NextStepLine, Prose, Withheld } from '../common/text';
import styles from './card.module.css';
import { FindingDetailView } from './FindingDetailView';

/** Leaves out the verdict's reason and `next`, which are shown above the list, and errors that an earlier finding quoted. */
export function Findings({
  findings,
  next,
}: {
  findings: Finding[];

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
          {!finding.isDeciding && (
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
            <FindingDetailView
              next={finding.next}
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
