import type { OwnerActionPreview } from 'backstage-plugin-api-readiness-common';
import { RiArrowRightLine } from '@remixicon/react';
import { labelOfApi } from 'backstage-plugin-api-readiness-common/internal';
import common from '../common/common.module.css';
import { Copyable } from '../common/Copy';
import { Section } from '../common/Panel';
import { Pill, VerdictPill } from '../common/Pill';
import { ExternalLink, Prose } from '../common/text';
import { FileDiffs } from '../request/FileDiffs';
import { Notice } from '../request/notices';

function Verdicts({
  verdicts,
  notChecked,
}: Pick<OwnerActionPreview, 'verdicts' | 'notChecked'>): JSX.Element {
  const byChange = Map.groupBy(verdicts, ({ api, from, to, reason }) =>
    JSON.stringify([api, from, to, reason]),
  );
  const byReason = Map.groupBy(notChecked, ({ reason }) => reason);
  const names = (all: { estate: string }[]) =>
    all.map(({ estate }) => estate).join(', ');
  return (
    <>
      {verdicts.length === 0 ? (
        <p>
          No verdict changes
          {notChecked.length > 0 && ' on the estates that could be checked'}.
        </p>
      ) : (
        <ul className={common.list} aria-label="Verdicts that change">
          {[...byChange].map(([key, group]) => {
            const [{ from, to, reason }] = group;
            return (
              <li key={key} className={common.tight}>
                <p className={common.inline}>
                  <span>
                    <strong>{labelOfApi(group[0])}</strong> on {names(group)}
                  </span>
                  <span className={common.actions}>
                    {from ? (
                      <VerdictPill verdict={from} />
                    ) : (
                      <Pill>Not an API</Pill>
                    )}
                    <RiArrowRightLine
                      size={14}
                      role="img"
                      aria-label="becomes"
                    />
                    {to ? (
                      <VerdictPill verdict={to} />
                    ) : (
                      <Pill>Not an API</Pill>
                    )}
                  </span>
                </p>
                <p className={common.small}>
                  <Prose>{reason}</Prose>
                </p>
              </li>
            );
          })}
        </ul>
      )}
      {[...byReason].map(([reason, group]) => (
        <p key={reason} className={common.small}>
          Not checked on {names(group)}. <Prose>{reason}</Prose>
        </p>
      ))}
    </>
  );
}

function ManualChange({
  reason,
  patch,
  text,
  url,
}: NonNullable<OwnerActionPreview['manual']>): JSX.Element {
  return (
    <Section as="h3" title="Make the change yourself">
      <p>
        <Prose>{reason}</Prose>
      </p>
      {patch && (
        <Copyable fileName="api-readiness.patch" isHidden>
          {patch}
        </Copyable>
      )}
      {text && <Copyable>{text}</Copyable>}
      {url && (
        <p>
          <ExternalLink href={url}>Go to the issue</ExternalLink>
        </p>
      )}
    </Section>
  );
}

/** What an action would do to each verdict, and to Git. */
export function Preview({
  preview: {
    repository,
    files,
    problems,
    warnings,
    failure,
    manual,
    ...effects
  },
  isCurrent,
}: {
  preview: OwnerActionPreview;
  /** False while a newer preview is loading. */
  isCurrent: boolean;
}): JSX.Element {
  const isUnchanged = failure?.code === 'unchanged';
  return (
    <>
      {failure && (
        <Notice
          status={isUnchanged ? 'info' : 'danger'}
          title={
            isUnchanged ? 'There is nothing to change' : 'This cannot be sent'
          }
        >
          {failure.message}
        </Notice>
      )}
      {problems.length > 0 && (
        <ul className={common.bullets} aria-label="Errors in the register">
          {problems.map(({ path, line, message }, index) => (
            <li key={index}>
              <code>{line ? `${path}:${line}` : path}</code> {message}
            </li>
          ))}
        </ul>
      )}
      {warnings.map(warning => (
        <Notice
          key={warning}
          status="warning"
          title="The register would have a problem"
        >
          {warning}
        </Notice>
      ))}
      {!failure && (
        <Section as="h3" title="After the merge">
          <Verdicts {...effects} />
        </Section>
      )}
      {manual && !failure && isCurrent && <ManualChange {...manual} />}
      {files.length > 0 && (
        <Section as="h3" title={`What changes in ${repository}`}>
          <FileDiffs files={files} />
        </Section>
      )}
    </>
  );
}
