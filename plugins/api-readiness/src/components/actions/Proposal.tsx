import { useApi } from '@backstage/frontend-plugin-api';
import { Alert, Button, DialogBody, DialogFooter } from '@backstage/ui';
import {
  itemOf,
  ownerActionSchema,
  type OwnerAction,
  type OwnerActionResult,
} from 'backstage-plugin-api-readiness-common/internal';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { apiReadinessApiRef, type ApiReadinessApi } from '../../api';
import { usePolled } from '../../hooks/usePolled';
import common from '../common/common.module.css';
import { Loaded, reasonOf } from '../common/Loaded';
import { ExternalLink } from '../common/text';
import { Notice } from '../request/notices';
import { TYPING_PAUSE, useAnswer } from '../request/useAnswer';
import styles from './actions.module.css';
import { Preview } from './Preview';
import { useOwnerActions } from './useOwnerActions';
import { describeMistake } from './wording';

/** The answer names its action, so that an earlier one's preview is never taken for this one's. */
async function preview(client: ApiReadinessApi, action: OwnerAction) {
  return {
    of: JSON.stringify(action),
    ...(await client.previewOwnerAction(action)),
  };
}

export function Body({ children }: { children: ReactNode }): JSX.Element {
  return (
    // It scrolls, and may hold nothing else that takes the focus.
    <DialogBody className={common.root} tabIndex={0}>
      <div className={`${common.stack} ${styles.body}`}>{children}</div>
    </DialogBody>
  );
}

function Opened({
  url,
  number,
  earlier,
}: NonNullable<OwnerActionResult['pullRequest']>): JSX.Element {
  // The button that had the focus is gone.
  const done = useRef<HTMLButtonElement>(null);
  useEffect(() => done.current?.focus(), []);
  return (
    <>
      <Body>
        <Alert
          role="status"
          status="success"
          icon
          title={
            earlier === 'merged'
              ? `Already merged, as pull request #${number}`
              : `Pull request #${number} is open`
          }
          description={
            earlier === 'merged'
              ? 'The portal shows the change once it has read Git again.'
              : 'Nothing changes until it merges.'
          }
        />
        <p>
          <ExternalLink href={url}>Go to the pull request</ExternalLink>
        </p>
      </Body>
      <DialogFooter>
        <Button ref={done} slot="close">
          Done
        </Button>
      </DialogFooter>
    </>
  );
}

/** Why the last attempt to send opened nothing. It stays in view, however far the form is scrolled. */
function Unsent({
  result,
}: {
  result: OwnerActionResult | Error;
}): JSX.Element {
  if (result instanceof Error)
    return (
      <Notice status="danger" title="No pull request was confirmed">
        {`${reasonOf(result).replace(/\.$/, '')}. Sending it again is safe: it never opens a second one.`}
      </Notice>
    );
  const { failure, manual } = result;
  if (failure?.code === 'unconfirmed')
    return (
      <Notice status="warning" title="Not confirmed">
        {failure.message}
      </Notice>
    );
  return failure?.code === 'changed' ? (
    <Notice status="warning" title="The file changed in Git meanwhile">
      {failure.message}
    </Notice>
  ) : (
    <Notice status="danger" title="No pull request was opened">
      {failure?.message ?? manual?.reason ?? ''}
    </Notice>
  );
}

/** The pull request that the portal finds, or finishes, after the Git host gave no clear answer. */
function useConfirmation(
  action: OwnerAction | undefined,
  result: OwnerActionResult | Error | undefined,
): OwnerActionResult['pullRequest'] {
  const isAwaited =
    !(result instanceof Error) && result?.failure?.code === 'unconfirmed';
  const { data } = usePolled(
    ['owner-actions', 'awaited', isAwaited],
    async client => (isAwaited ? client.getOwnerActions() : undefined),
  );
  return (
    action &&
    data?.pending.find(
      ({ item, type }) => item === itemOf(action) && type === action.type,
    )
  );
}

interface ProposalProps {
  /** As far as the form has been filled in. */
  action: OwnerAction | { incomplete: string };
  /** The form's fields. */
  children?: ReactNode;
}

/** The inside of every action's dialog: its fields, what it would do, and the button that sends it. */
export function Proposal({
  action: entered,
  children,
}: ProposalProps): JSX.Element {
  const client = useApi(apiReadinessApiRef);
  const status = useOwnerActions();
  const { data: action, error: mistakes } =
    ownerActionSchema.safeParse(entered);
  const key = JSON.stringify(action);
  const answer = useAnswer(preview, action, TYPING_PAUSE);
  const [isSending, setSending] = useState(false);
  const [sent, setSent] = useState<{
    of: string;
    result: OwnerActionResult | Error;
  }>();

  const result = sent?.result;
  const pullRequest =
    useConfirmation(action, sent?.of === key ? result : undefined) ??
    (result instanceof Error ? undefined : result?.pullRequest);
  if (pullRequest) return <Opened {...pullRequest} />;

  const shown = action && answer.data?.of === key ? answer.data : undefined;
  async function send(): Promise<void> {
    if (!action || !shown) return;
    setSending(true);
    setSent(undefined);
    try {
      const outcome = await client.sendOwnerAction({
        action,
        revision: shown.revision,
      });
      setSent({ of: key, result: outcome });
      if (!outcome.pullRequest) answer.reload();
    } catch (error) {
      setSent({ of: key, result: error as Error });
    }
    setSending(false);
    status.reload();
  }

  const lacking =
    'incomplete' in entered
      ? [entered.incomplete]
      : mistakes?.issues.map(describeMistake);
  const isUnanswered =
    answer.error !== undefined ||
    shown?.failure?.code === 'host' ||
    Boolean(shown?.notChecked.length);
  const isManual = answer.data?.manual !== undefined;
  return (
    <>
      <Body>
        {children}
        {lacking ? (
          <p role="status" className={`${common.section} ${common.muted}`}>
            {[...new Set(lacking)].join(' ')}
          </p>
        ) : (
          <div className={common.stack} aria-busy={!shown && !answer.error}>
            <Loaded state={answer} what="what this would change">
              {data => <Preview preview={data} isCurrent={Boolean(shown)} />}
            </Loaded>
            {isUnanswered && (
              <div>
                <Button
                  size="small"
                  variant="secondary"
                  onPress={answer.reload}
                >
                  Preview again
                </Button>
              </div>
            )}
          </div>
        )}
      </Body>
      {result && sent.of === key && (
        <div className={styles.unsent}>
          <Unsent result={result} />
        </div>
      )}
      <DialogFooter>
        <Button variant="secondary" slot="close">
          {isManual ? 'Done' : 'Cancel'}
        </Button>
        {!isManual && (
          <Button
            isDisabled={!shown || shown.failure !== undefined}
            isPending={isSending}
            onPress={send}
          >
            Open the pull request
          </Button>
        )}
      </DialogFooter>
    </>
  );
}
