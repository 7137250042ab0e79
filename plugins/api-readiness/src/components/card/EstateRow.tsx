import {
  countOf,
  describeCounts,
  isModuleFinding,
  isOld,
  VERDICT_LABELS,
  type Readiness,
} from 'backstage-plugin-api-readiness-common/internal';
import { Age } from '../common/Age';
import common from '../common/common.module.css';
import { StuckDelivery } from '../common/Delivery';
import { More } from '../common/Panel';
import { Pill, VerdictPill } from '../common/Pill';
import { NextStepLine, Prose } from '../common/text';
import styles from './card.module.css';
import { Findings } from './Findings';
import { DetailsLink } from './links';

export function EstateRow({
  name,
  readiness,
}: {
  name: string;
  readiness: Readiness;
}): JSX.Element {
  const { verdict, reason, next, instances, observedAt, lastKnown } = readiness;
  // Findings on credential exposure are shown with their narrowing instead.
  const findings = readiness.findings
    .filter(finding => !finding.narrowing)
    .filter(
      finding =>
        !finding.isDeciding ||
        isModuleFinding(finding) ||
        finding.details ||
        finding.detailsWithheld,
    );
  const others = findings.filter(finding => !finding.isDeciding).length;
  const stuck = readiness.findings.find(
    ({ code }) => code === 'delivery-stuck',
  )?.delivery;
  const counts = describeCounts(instances);
  return (
    <li className={styles.row} aria-label={name}>
      <div className={styles.subject}>
        <strong>{name}</strong>
        <VerdictPill verdict={verdict} observedAt={observedAt} hideAge />
      </div>
      <div className={common.tight}>
        <p>
          <Prose>{reason}</Prose>
        </p>
        {stuck && <StuckDelivery delivery={stuck} />}
        {next &&
          (readiness.findings.length > 0 || verdict !== 'not-installed') && (
            <NextStepLine next={next} step={readiness.step} />
          )}
        {lastKnown && (
          <p>
            Last known, <Age time={lastKnown.observedAt} />:{' '}
            <strong>{VERDICT_LABELS[lastKnown.verdict]}</strong>.{' '}
            <Prose>{lastKnown.reason}</Prose>
          </p>
        )}
        <p className={`${common.inline} ${common.small}`}>
          {counts && (
            <DetailsLink query={{ estate: name }}>{counts}</DetailsLink>
          )}
          <span>
            {counts && '· '}
            {observedAt ? (
              <>
                Read <Age time={observedAt} />
              </>
            ) : (
              'Never read'
            )}
          </span>
          {isOld(observedAt) && <Pill tone="warning">Old data</Pill>}
        </p>
        {findings.length > 0 && (
          <More
            label={
              others > 0
                ? `${findings[0].details?.[0].fix ? 'The fix and ' : ''}${countOf(others, 'more finding')}`
                : 'Details'
            }
          >
            <Findings findings={findings} next={next} />
          </More>
        )}
      </div>
    </li>
  );
}
