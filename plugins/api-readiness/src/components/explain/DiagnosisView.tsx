import { Alert } from '@backstage/ui';
import {
  ESCALATION_LABELS,
  factsOfDiagnosis,
  RBAC_WILL_NOT_FIX,
  warnsAgainstRbac,
  type Diagnosis,
  type EstateCheck,
} from 'backstage-plugin-api-readiness-common/internal';
import common from '../common/common.module.css';
import { Copyable } from '../common/Copy';
import { Facts } from '../common/Facts';
import { More, Section } from '../common/Panel';
import { Prose } from '../common/text';

/** Facts that are shown as prose. The others are quoted from the message, and shown as code. */
const PROSE_FACTS = ['Refused by', 'Who acts'];

function Bullets({ texts }: { texts: string[] }): JSX.Element {
  return (
    <ul className={common.bullets}>
      {texts.map(text => (
        <li key={text}>
          <Prose>{text}</Prose>
        </li>
      ))}
    </ul>
  );
}

function OnEstate({
  check: { estate, stillDenied, summary, nearMisses },
}: {
  check: EstateCheck;
}): JSX.Element {
  const known = stillDenied ? 'danger' : 'success';
  return (
    <Section title={`On ${estate}`}>
      <Alert
        status={stillDenied === undefined ? 'info' : known}
        icon
        title={summary}
      />
      {nearMisses.length > 0 && (
        <>
          <strong>Permissions that almost match</strong>
          <Bullets texts={nearMisses} />
        </>
      )}
    </Section>
  );
}

/** A diagnosis without its summary, which the caller shows above it. */
export function DiagnosisView({
  diagnosis,
}: {
  diagnosis: Omit<Diagnosis, 'note'> & { note?: string };
}): JSX.Element {
  const {
    cause,
    likelyCauses,
    estateCheck,
    commands,
    fix,
    fixManifest,
    escalate,
    rollback,
    note,
  } = diagnosis;
  const facts = Object.entries(factsOfDiagnosis(diagnosis));
  return (
    <>
      {facts.length > 0 && (
        <Facts
          facts={Object.fromEntries(
            facts.map(([label, value]) => [
              label,
              PROSE_FACTS.includes(label) ? value : <code>{value}</code>,
            ]),
          )}
        />
      )}
      {estateCheck && <OnEstate check={estateCheck} />}
      {(cause ||
        (likelyCauses.length > 0 && !estateCheck?.nearMisses.length)) && (
        <Section title={cause ? 'Cause' : 'Likely causes'}>
          {cause ? (
            <p>
              <Prose>{cause}</Prose>
            </p>
          ) : (
            <Bullets texts={likelyCauses} />
          )}
        </Section>
      )}
      <Section title="Minimal fix">
        <p>
          {warnsAgainstRbac(diagnosis) && <strong>{RBAC_WILL_NOT_FIX} </strong>}
          <Prose>{fix}</Prose>
        </p>
        {fixManifest && <Copyable>{fixManifest}</Copyable>}
      </Section>
      {commands.length > 0 && (
        <Section title="To confirm it">
          {commands.map(({ purpose, command }) => (
            <div key={command} className={common.tight}>
              <p>
                <Prose>{purpose}</Prose>
              </p>
              <Copyable>{command}</Copyable>
            </div>
          ))}
        </Section>
      )}
      <Section title="If that does not fix it">
        <Facts
          facts={{
            'Escalate to':
              escalate && `${ESCALATION_LABELS[escalate.to]}. ${escalate.when}`,
            Rollback: rollback,
          }}
        />
        {note && (
          <More label="Evidence note, for a ticket">
            <Copyable>{note}</Copyable>
          </More>
        )}
      </Section>
    </>
  );
}
