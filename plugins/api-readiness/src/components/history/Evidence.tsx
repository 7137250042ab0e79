import { Text } from '@backstage/ui';
import { RiPushpinLine } from '@remixicon/react';
import {
  actionItems,
  evidenceQuerySchema,
  labelOfApi,
  MAX_SEARCH_LENGTH,
  readAllPages,
  type EvidenceQuery,
  type Failure,
  type RunningPackage,
} from 'backstage-plugin-api-readiness-common/internal';
import type { ReactNode } from 'react';
import { usePolled } from '../../hooks/usePolled';
import { useUrlState } from '../../hooks/useUrlState';
import { PendingPill } from '../actions/Actions';
import { FailureActions } from '../actions/RecordDefect';
import { Timestamp } from '../common/Age';
import common from '../common/common.module.css';
import { Copyable } from '../common/Copy';
import { Expandable } from '../common/Expandable';
import { Facts } from '../common/Facts';
import { ChoiceFilter, TextFilter } from '../common/Filters';
import { ListFilters } from '../common/ListFilters';
import { Loaded } from '../common/Loaded';
import { Messages } from '../common/Messages';
import { nameOf } from '../common/names';
import { Version } from '../common/PackageVersion';
import { Paged } from '../common/Paged';
import { More, Panel } from '../common/Panel';
import { Pill } from '../common/Pill';
import { Verbatim } from '../common/text';
import { FailureState } from './FailureState';
import { PinButton, type FailureProps } from './PinButton';

function Packages({ packages }: { packages: RunningPackage[] }): JSX.Element {
  return (
    <>
      {packages.map(({ name, image }) => (
        <p key={name}>
          {name} <Version image={image} />
        </p>
      ))}
    </>
  );
}

function FailureDetail({ failure, reload }: FailureProps): JSX.Element {
  const {
    id,
    place,
    message,
    warnings,
    since,
    firstSeen,
    lastSeen,
    packages,
    laterPackages,
    defects,
    pinnedBy,
  } = failure;
  const exported = usePolled(['export', id], client =>
    client.exportEvidence(id),
  );
  return (
    <>
      <Messages
        node={{
          message,
          warnings: warnings.filter(
            warning =>
              ![message, failure.latestMessage].includes(warning.message),
          ),
        }}
      />
      {failure.latestMessage && (
        <div className={common.tight}>
          <span className={common.small}>Latest message</span>
          <Verbatim>{failure.latestMessage}</Verbatim>
        </div>
      )}
      <Facts
        facts={{
          Object: place
            .map(({ kind, name = '' }) => `${kind} ${name}`)
            .join(' → '),
          Began: since && <Timestamp time={since} />,
          'First seen': <Timestamp time={firstSeen} />,
          'Last seen': <Timestamp time={lastSeen} />,
          'Packages at the time': packages.length > 0 && (
            <Packages packages={packages} />
          ),
          'Still failed with': laterPackages && (
            <Packages packages={laterPackages} />
          ),
          'Known defect': defects.join(', '),
          'Pinned by': pinnedBy && nameOf(pinnedBy),
        }}
      />
      <FailureActions failure={failure} />
      <Loaded state={exported} what="the export">
        {({ markdown, draftDefect, mayPin }) => (
          <>
            <More label="As Markdown, for a ticket">
              <Copyable fileName={`failure-${id}.md`}>{markdown}</Copyable>
            </More>
            <More label="As a draft defect, for the register">
              <Copyable>{draftDefect}</Copyable>
            </More>
            {mayPin && <PinButton failure={failure} reload={reload} />}
          </>
        )}
      </Loaded>
    </>
  );
}

function FailureRow({ failure, reload }: FailureProps): JSX.Element {
  const { estate, namespace, name, place, summary, message, pinnedBy } =
    failure;
  return (
    <Expandable
      layout="item"
      summary={
        <>
          <span className={common.tight}>
            <span>
              <strong>{place.at(-1)?.kind}</strong> ·{' '}
              {failure.label && `${failure.label} `}
              {[namespace, name].filter(Boolean).join('/')} on {estate}
            </span>
            <span className={`${common.small} ${common.oneLine}`}>
              {failure.latestMessage ?? message ?? summary}
            </span>
          </span>
          <span className={common.inline}>
            <PendingPill items={[actionItems.failure(failure.id)]} />
            {pinnedBy && <Pill icon={RiPushpinLine}>Pinned</Pill>}
            <FailureState failure={failure} />
          </span>
        </>
      }
    >
      <FailureDetail failure={failure} reload={reload} />
    </Expandable>
  );
}

const STATES = [
  { id: 'ongoing', label: 'Ongoing' },
  { id: 'ended', label: 'No longer seen' },
  { id: 'pinned', label: 'Pinned' },
];

export function Evidence({
  subject,
  filters,
}: {
  subject?: Pick<EvidenceQuery, 'api' | 'estate' | 'namespace'>;
  filters?: ReactNode;
}): JSX.Element {
  const [get, set] = useUrlState();
  const state = evidenceQuerySchema.shape.state.safeParse(
    get(
      'failures',
      STATES.map(({ id }) => id),
    ),
  ).data;
  const q = get('words').trim().slice(0, MAX_SEARCH_LENGTH) || undefined;
  const query = { ...subject, state, q };
  const where = query.estate ? ` on ${query.estate}` : '';
  return (
    <Panel title="Evidence">
      <ListFilters
        isAnySet={Boolean(filters || get('words') || get('failures'))}
      >
        <TextFilter
          label="Search failures"
          placeholder="Error or instance"
          value={get('words')}
          onChange={words => set({ words })}
        />
        <ChoiceFilter
          label="Failures"
          all="All failures"
          options={STATES}
          value={get('failures')}
          onChange={failures => set({ failures })}
        />
        {filters}
      </ListFilters>
      <Paged
        label="Failures"
        query={query}
        load={(client, page) => client.listEvidence({ ...query, ...page })}
        withheld={{
          all: 'Failures, with their objects and errors, are',
          some: 'Failures of other teams are',
        }}
        above={(_, droppedAt) =>
          droppedAt && (
            <p className={common.muted}>
              Some failures were dropped to stay within the portal's limit, most
              recently at <Timestamp time={droppedAt} />. Failures are dropped
              first where there are most. Pin a failure to keep it.
            </p>
          )
        }
        empty={
          state || q
            ? `No failure${where} matches this filter.`
            : `No failures have been recorded${where}. A failure is kept here even after its object is deleted.`
        }
      >
        {(failure: Failure, reload) => (
          <FailureRow key={failure.id} failure={failure} reload={reload} />
        )}
      </Paged>
    </Panel>
  );
}

export function EvidencePage(): JSX.Element {
  const [get, set] = useUrlState();
  const { data: estates } = usePolled(['estates'], client =>
    readAllPages(page => client.listEstates(page)),
  );
  const apis = estates?.[0]?.apis;
  const choice = (name: string) => ({
    value: get(name),
    onChange: (value: string) => set({ [name]: value }),
  });
  return (
    <>
      <Text as="h2" variant="title-small" weight="bold">
        What has failed, and with what error?
      </Text>
      <Evidence
        subject={{
          api:
            get(
              'api',
              apis?.map(({ id }) => id),
            ) || undefined,
          estate:
            get(
              'estate',
              estates?.map(({ name }) => name),
            ) || undefined,
          namespace: get('namespace').trim() || undefined,
        }}
        filters={
          <>
            <ChoiceFilter
              label="API"
              all="All APIs"
              options={apis?.map(api => ({
                id: api.id,
                label: labelOfApi(api),
              }))}
              {...choice('api')}
            />
            <ChoiceFilter
              label="Estate"
              all="All estates"
              options={estates?.map(({ name }) => ({ id: name, label: name }))}
              {...choice('estate')}
            />
            <TextFilter
              label="Namespace"
              placeholder="Exact name"
              {...choice('namespace')}
            />
          </>
        }
      />
    </>
  );
}
