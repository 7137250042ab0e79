import {
  countOf,
  describeCounts,
  isModuleFinding,
  isOld,
  VERDICT_LABELS,
  type Api,
} from 'backstage-plugin-api-readiness-common/internal';
import { Age } from '../common/Age';
import common from '../common/common.module.css';
import { ExplainedTerm, ExplainedVerdict } from '../common/Explained';
import { MAX_NAMED } from '../common/names';
import { More, Section } from '../common/Panel';
import { Pill } from '../common/Pill';
import { Prose } from '../common/text';
import { TellMeButton } from './TellMeButton';
import styles from './card.module.css';
import { foldEstates, type NamedReadiness } from './estateGroups';
import { EstateNames } from './EstateNames';
import { Findings } from './Findings';
import { DetailsLink } from './links';
import { describeRecords } from './trackRecord';

/** What differs between the estates of a group: instances, the time of reading, and other findings. */
function EstateFacts({
  api,
  estate,
  isNamed,
}: {
  api: Api;
  estate: NamedReadiness;
  isNamed: boolean;
}): JSX.Element {
  const { name, next, instances, observedAt } = estate;
  // Findings on credential exposure are shown with their narrowing instead.
  const findings = estate.findings
    .filter(finding => !finding.narrowing)
    .filter(
      finding =>
        !finding.isDeciding ||
        isModuleFinding(finding) ||
        finding.details ||
        finding.detailsWithheld,
    );
  const others = findings.filter(finding => !finding.isDeciding).length;
  const counts = describeCounts(instances);
  // The record of an only estate is at the top of the card.
  const record =
    estate.record &&
    Object.keys(api.estates).length > 1 &&
    describeRecords([estate.record]);
  return (
    <div className={styles.estateFacts} role="group" aria-label={name}>
      <p className={common.small}>
        {isNamed && <strong>{name}: </strong>}
        {counts && (
          <>
            <DetailsLink query={{ estate: name }}>{counts}</DetailsLink>
            {' · '}
          </>
        )}
        {observedAt ? (
          <>
            Read <Age time={observedAt} />
          </>
        ) : (
          'Never read'
        )}
      </p>
      {record && <p className={common.small}>{record}</p>}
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
      <TellMeButton api={api.id} estate={name} verdict={estate.verdict} />
    </div>
  );
}

function EstateGroup({
  api,
  group,
}: {
  api: Api;
  group: NamedReadiness[];
}): JSX.Element {
  const [{ verdict, reason, observedAt, lastKnown }] = group;
  const names = group.map(({ name }) => name);
  const facts = group.map(estate => (
    <EstateFacts
      key={estate.name}
      api={api}
      estate={estate}
      isNamed={group.length > 1}
    />
  ));
  return (
    <li className={styles.row} data-wide aria-label={names.join(', ')}>
      <div>
        <ExplainedVerdict verdict={verdict} observedAt={observedAt} />
      </div>
      <div className={common.tight}>
        <p className={common.inline}>
          <EstateNames names={names} />
          {isOld(observedAt) && (
            <ExplainedTerm term="Old data">
              <Pill tone="warning">Old data</Pill>
            </ExplainedTerm>
          )}
        </p>
        <p>
          {verdict === 'usable' && group.length > 1 ? (
            'Each has a healthy instance.'
          ) : (
            <Prose>{reason}</Prose>
          )}
        </p>
        {lastKnown && (
          <p>
            Last known, <Age time={lastKnown.observedAt} />:{' '}
            <strong>{VERDICT_LABELS[lastKnown.verdict]}</strong>.{' '}
            <Prose>{lastKnown.reason}</Prose>
          </p>
        )}
        {group.length > MAX_NAMED ? (
          <More label={`Each of the ${group.length} estates`}>
            <div className={common.tight}>{facts}</div>
          </More>
        ) : (
          facts
        )}
      </div>
    </li>
  );
}

export function Estates({ api }: { api: Api }): JSX.Element | null {
  const groups = foldEstates(api.estates);
  if (groups.length === 0) return null;
  return (
    <Section title="Estates">
      <ul className={common.list} aria-label="Estates">
        {groups.map(group => (
          <EstateGroup key={group[0].name} api={api} group={group} />
        ))}
      </ul>
    </Section>
  );
}
