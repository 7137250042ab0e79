import {
  exposureOf,
  VALUE_LABELS,
  type Api,
  type Defect,
  type Narrowing,
} from 'backstage-plugin-api-readiness-common/internal';
import type { ReactNode } from 'react';
import { DefectActions } from '../actions/DefectActions';
import common from '../common/common.module.css';
import { Exposure } from '../common/Exposure';
import { Facts } from '../common/Facts';
import { More, Section } from '../common/Panel';
import { Pill } from '../common/Pill';
import { ExternalLink, Prose } from '../common/text';
import { DefectTags } from './DefectTags';
import { RecordLink } from './links';
import { ReviewStatusLine } from './ReviewStatusLine';

interface EntryProps {
  entry: Defect | Narrowing;
  tags: ReactNode;
  text?: string;
  /** Shown between the entry's text and its facts. */
  children?: ReactNode;
  factsLabel: string;
  facts: Record<string, ReactNode>;
  actions?: ReactNode;
}

function Entry({
  entry,
  tags,
  text,
  children,
  factsLabel,
  facts,
  actions,
}: EntryProps): JSX.Element {
  return (
    <li className={common.tight}>
      <p className={common.inline}>
        <strong>{entry.title}</strong>
        {entry.source === 'text' ? <Pill>Quoted from a record</Pill> : tags}
        <span className={common.small}>
          <RecordLink record={entry.record} recordKey={entry.recordKey} />
        </span>
      </p>
      {text && (
        <p>
          <Prose>{text}</Prose>
        </p>
      )}
      {entry.quote && (
        <blockquote className={common.quote}>
          <Prose>{entry.quote}</Prose>
        </blockquote>
      )}
      {children}
      {Object.values(facts).some(Boolean) && (
        <More label={factsLabel}>
          <Facts facts={facts} />
        </More>
      )}
      {actions}
    </li>
  );
}

export function Narrowings({
  api: { narrowings, defects, estates },
}: {
  api: Api;
}): JSX.Element | null {
  if (narrowings.length === 0) return null;
  return (
    <Section title="Narrowings">
      <ul className={common.list}>
        {narrowings.map((entry, index) => (
          <Entry
            key={index}
            entry={entry}
            tags={
              entry.status && (
                <Pill>{VALUE_LABELS.narrowingStatus[entry.status]}</Pill>
              )
            }
            text={entry.summary}

            factsLabel="The rule, and why this is an exception"
            facts={{
              Rule: entry.rule,
              Because:
                defects.find(defect => defect.id === entry.because)?.title ??
                entry.because,
              'Rejected options': entry.rejected?.length && (
                <ul>
                  {entry.rejected.map(option => (
                    <li key={option}>{option}</li>
                  ))}
                </ul>
              ),
              Revisit: entry.revisit,
              Decided: entry.date,
            }}
          >
            <Exposure findings={exposureOf({ estates }, entry.id)} />
            {entry.review && <ReviewStatusLine review={entry.review} />}
          </Entry>
        ))}
      </ul>
    </Section>
  );
}

export function Defects({ api }: { api: Api }): JSX.Element | null {
  const { defects } = api;
  if (defects.length === 0) return null;
  return (
    <Section title="Known defects">
      <ul className={common.list}>
        {defects.map((entry, index) => (
          <Entry
            key={index}
            entry={entry}
            tags={<DefectTags defect={entry} api={api} />}
            text={entry.explanation}
            actions={<DefectActions api={api} defect={entry} />}
            factsLabel="How to recognise it"
            facts={{
              Error: entry.signature && <code>{entry.signature}</code>,
              When: entry.when && <code>{entry.when}</code>,
              'Fixed in': entry.fixedIn?.package,
              Estates: entry.estates?.join(', '),
              Vendor: entry.vendor,
              Upstream: entry.upstream && (
                <ExternalLink href={entry.upstream.url}>
                  {VALUE_LABELS.upstream[entry.upstream.status]}
                </ExternalLink>
              ),
              Found: entry.date,
            }}
          />
        ))}
      </ul>
    </Section>
  );
}
