import { useApi } from '@backstage/frontend-plugin-api';
import { Alert, Button, DialogBody, DialogFooter } from '@backstage/ui';
import {
  endDateError,
  fieldsOfAction,
  itemOf,
  ownerActionSchema,
  type OwnerAction,
  type OwnerActionResult,
} from 'backstage-plugin-api-readiness-common/internal';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { apiReadinessApiRef, type ApiReadinessApi } from '../../api';
import { statusCodeOf, usePolled } from '../../hooks/usePolled';
import common from '../common/common.module.css';
import { Loaded, reasonOf } from '../common/Loaded';
import { ExternalLink } from '../common/text';
import { Notice } from '../request/notices';
import { TYPING_PAUSE, useAnswer } from '../request/useAnswer';
import styles from './actions.module.css';
import { Preview } from './Preview';
import { useOwnerActions } from './useOwnerActions';
import { describeInputError, LABELS } from './wording';

/** Tags the preview with its action, so that a stale preview is never shown for a newer action. */
async function preview(client: ApiReadinessApi, action: OwnerAction) {
  return {
    of: JSON.stringify(action),
    ...(await client.previewOwnerAction(action)),
  };
}

export function Body({ children }: { children: ReactNode }): JSX.Element {
  return (
    // The body scrolls and may have no focusable child, so it must be focusable itself.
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
  // The submit button had the focus and is now gone, so focus Done.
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
              : 'Nothing changes until the pull request is merged.'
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

/** Why the last attempt opened no pull request. It is outside the scrolling body, so that it stays in view. */
function SendFailure({
  result,
}: {
  result: OwnerActionResult | Error;
}): JSX.Element {
  if (result instanceof Error)
    return (
      <Notice status="danger" title="No pull request was confirmed">
        {`${reasonOf(result).replace(/\.$/, '')}. It is safe to try again: no duplicate pull request is opened.`}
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
    <Notice status="warning" title="The file changed in Git since the preview">
      {failure.message}
    </Notice>
  ) : (
    <Notice status="danger" title="No pull request was opened">
      {failure?.message ?? manual?.reason ?? ''}
    </Notice>
  );
}

/** Polls for the pull request when the Git host did not confirm that it was opened. */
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
  /** The action as entered so far, or a message that says what is missing. */
  action: OwnerAction | { incomplete: string };
  /** The form's fields. */
  children?: ReactNode;
}

/** The action if it can be previewed, or else what to correct. */
function check(entered: ProposalProps['action']): {
  action?: OwnerAction;
  inputErrors?: string[];
} {
  if ('incomplete' in entered) return { inputErrors: [entered.incomplete] };
  const { data: action, error } = ownerActionSchema.safeParse(entered);
  if (!action) return { inputErrors: error.issues.map(describeInputError) };
  const fields = fieldsOfAction(action);
  return 'until' in fields && endDateError(fields.until)
    ? {
        inputErrors: [`Correct ${LABELS.until} to see what this would change.`],
      }
    : { action };
}

/** The content of every action's dialog: its fields, a preview and the submit button. */
export function Proposal({
  action: entered,
  children,
}: ProposalProps): JSX.Element {
  const client = useApi(apiReadinessApiRef);
  const status = useOwnerActions();
  const { action, inputErrors } = check(entered);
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

  const refusal =
    answer.error && statusCodeOf(answer.error) === 400
      ? reasonOf(answer.error)
      : undefined;
  const canRetryPreview =
    (answer.error !== undefined && !refusal) ||
    shown?.failure?.code === 'host' ||
    Boolean(shown?.notChecked.length);
  const isManual = answer.data?.manual !== undefined;
  return (
    <>
      <Body>
        {children}
        {inputErrors ? (
          <p role="status" className={`${common.section} ${common.muted}`}>
            {[...new Set(inputErrors)].join(' ')}
          </p>
        ) : (
          <div className={common.stack} aria-busy={!shown && !answer.error}>
            {refusal ? (
              <Notice status="danger" title="This cannot be sent">
                {refusal}
              </Notice>
            ) : (
              <Loaded state={answer} what="what this would change">
                {data => <Preview preview={data} isCurrent={Boolean(shown)} />}
              </Loaded>
            )}
            {canRetryPreview && (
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
          <SendFailure result={result} />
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
