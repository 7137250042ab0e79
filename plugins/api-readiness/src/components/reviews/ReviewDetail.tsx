import { Alert, Link } from '@backstage/ui';
import {
  labelOfApi,
  type ReviewItem,
} from 'backstage-plugin-api-readiness-common/internal';
import { useEntityLinks } from '../../hooks/useEntityLinks';
import { usePagePath } from '../../routes';
import common from '../common/common.module.css';
import { Copyable } from '../common/Copy';
import { Exposure } from '../common/Exposure';
import { Facts } from '../common/Facts';
import { Markdown } from '../common/Markdown';
import { nameOf } from '../common/names';
import { VerdictPill } from '../common/Pill';
import { Prose, SourceLink } from '../common/text';
import { Changes } from './Changes';
import { ItemActions } from './ItemActions';
import { NewReaders } from './NewReaders';
import { ReviewForm, type ReviewFormProps } from './ReviewForm';
import { ReviewHistory } from './ReviewHistory';
import styles from './reviews.module.css';
import { fieldLabel, fieldText } from './wording';

/** Fields that are rendered separately, and so left out of the list of facts. */
const SHOWN_ELSEWHERE = ['title', 'apis', 'body'];

function Lines({ children }: { children: string }): JSX.Element {
  return (
    <div className={common.tight}>
      {children.split('\n').map((line, index) => (
        <p key={index}>
          <Prose>{line.replace(/^- /, '• ')}</Prose>
        </p>
      ))}
    </div>
  );
}

function AffectedApis({ apis }: Pick<ReviewItem, 'apis'>): JSX.Element {
  const page = usePagePath() ?? '/';
  const entityLink = useEntityLinks();
  return (
    <div className={common.tight}>
      {apis.map(({ id, estates, oldData, ...api }) => (
        <p key={id} className={common.inline}>
          <Link
            href={
              entityLink({ api: id }) ??
              `${page}?${new URLSearchParams({ showApi: id })}`
            }
          >
            {labelOfApi(api)}
          </Link>
          {[
            ...Map.groupBy(
              Object.keys(estates),
              name => `${estates[name]} ${oldData?.[name]}`,
            ),
          ].map(([key, names]) => (
            <span key={key}>
              <VerdictPill
                verdict={estates[names[0]]}
                observedAt={oldData?.[names[0]]}
              />{' '}
              {names.join(', ')}
            </span>
          ))}
        </p>
      ))}
    </div>
  );
}

export function ReviewDetail({ item, ...form }: ReviewFormProps): JSX.Element {
  const { content, apis, record, owners, dueAt, proof, nearest, reviews } =
    item;
  const fields = Object.entries(content).filter(
    ([field]) => !SHOWN_ELSEWHERE.includes(field),
  );
  return (
    <>
      {item.lastGood && (
        <Alert
          status="warning"
          icon
          title="The register has errors, so this is its last valid version and may be out of date. The item cannot be endorsed until the register is fixed."
        />
      )}
      <NewReaders item={item} />
      <Changes type={item.type} changes={item.changes} />
      {proof && (
        <div className={`${styles.callout} ${common.tight}`} data-tone="good">
          <h4 className={common.sectionTitle}>Proof to paste into the task</h4>
          <Copyable>{proof}</Copyable>
        </div>
      )}
      <ItemActions item={item} />
      {nearest && (
        <div className={`${styles.callout} ${common.tight}`}>
          <h4 className={common.sectionTitle}>Best estate to resume on</h4>
          <p>
            <strong>{nearest.estates.join(', ')}.</strong>{' '}
            <Prose>{nearest.reason}</Prose>
          </p>
        </div>
      )}
      {content.body && <Markdown base={record?.url}>{content.body}</Markdown>}
      <Facts
        facts={{
          ...Object.fromEntries(
            fields.map(([field, text]) => [
              fieldLabel(field),
              <Lines>{fieldText(item.type, field, text)}</Lines>,
            ]),
          ),
          Exposure: item.exposure?.length ? (
            <Exposure findings={item.exposure} isOpen />
          ) : undefined,
          'Review due': dueAt?.slice(0, 10),
          'Affected APIs': apis.length > 0 && <AffectedApis apis={apis} />,
          Owner: owners.map(nameOf).join(', ') || 'No owner',
          Record: record && (
            <>
              {record.id} · <SourceLink location={record} />
            </>
          ),
        }}
      />
      {reviews.length > 0 && <ReviewHistory item={item} />}
      <ReviewForm item={item} {...form} />
    </>
  );
}
