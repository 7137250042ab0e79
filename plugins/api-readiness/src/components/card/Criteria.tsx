import { RiCheckboxCircleFill } from '@remixicon/react';
import {
  countOf,
  describeProven,
  type Api,
  type OpenCriterion,
} from 'backstage-plugin-api-readiness-common/internal';
import { CriterionActions } from '../actions/CriterionActions';
import common from '../common/common.module.css';
import { InlineMarkdown } from '../common/Markdown';
import { More, Section } from '../common/Panel';
import { Pill } from '../common/Pill';
import styles from './card.module.css';
import { RecordLink } from './links';

const SHOWN = 5;

function CriterionList({
  api,
  criteria,
}: {
  api: string;
  criteria: OpenCriterion[];
}): JSX.Element {
  return (
    <ul className={common.list}>
      {criteria.map(
        (
          {
            record,
            recordKey,
            number,
            text,
            provable,
            provenOn,
            vendorAgreedOn,
          },
          index,
        ) => (
          <li key={index} className={common.tight}>
            <p>
              <InlineMarkdown>{text}</InlineMarkdown>{' '}
              <span className={common.small}>
                <RecordLink
                  record={`${record} #${number}`}
                  recordKey={recordKey}
                />
              </span>
            </p>
            {provenOn.length > 0 && (
              <p className={`${common.inline} ${common.small}`}>
                <Pill tone="good" icon={RiCheckboxCircleFill}>
                  Proof seen
                </Pill>
                <span>
                  {describeProven({ provenOn, vendorAgreedOn })} The criterion
                  stays open until it is ticked in Git.
                </span>
              </p>
            )}
            {provable && provenOn.length === 0 && (
              <p className={common.small}>
                A healthy instance on any estate would prove this criterion.
                None is seen now.
              </p>
            )}
            <CriterionActions
              api={api}
              criterion={{ record, recordKey, number }}
              hasProof={provenOn.length > 0}
            />
          </li>
        ),
      )}
    </ul>
  );
}

export function Criteria({
  api: { id, criteria, openCriteria },
}: {
  api: Api;
}): JSX.Element | null {
  if (openCriteria.length === 0) return null;
  const { done, total } = criteria;
  return (
    <Section title="Open criteria">
      <p className={`${common.inline} ${common.small}`}>
        <span className={styles.progress} aria-hidden>
          <span style={{ width: `${(100 * done) / total}%` }} />
        </span>
        {done} of {total} met
      </p>
      <CriterionList api={id} criteria={openCriteria.slice(0, SHOWN)} />
      {openCriteria.length > SHOWN && (
        <More
          label={countOf(
            openCriteria.length - SHOWN,
            'more criterion',
            'more criteria',
          )}
        >
          <CriterionList api={id} criteria={openCriteria.slice(SHOWN)} />
        </More>
      )}
    </Section>
  );
}
