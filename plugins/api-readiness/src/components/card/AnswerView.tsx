import { ButtonLink } from '@backstage/ui';
import {
  ANNOTATION_REQUESTS,
  isOverridableVerdict,
  type Api,
} from 'backstage-plugin-api-readiness-common/internal';
import { useTemplatePath } from '../../hooks/useTemplatePath';
import common from '../common/common.module.css';
import { ExternalLink } from '../common/text';
import { answerOf } from './answer';
import styles from './card.module.css';
import { recordLineOf } from './trackRecord';

/** The top of the card: the reader's answer, and the buttons that are theirs to press. */
export function AnswerView({ api }: { api: Api }): JSX.Element {
  const { headline, notes, isOpen } = answerOf(api);
  const record = recordLineOf(api);
  const template = useTemplatePath(ANNOTATION_REQUESTS, api.id);
  const verdicts = Object.values(api.estates).map(({ verdict }) => verdict);
  const path = verdicts.length > 0 ? template : undefined;
  return (
    <div className={styles.answer}>
      <div className={common.tight}>
        <p className={common.headline}>{headline}</p>
        {notes.map(note => (
          <p key={note}>{note}</p>
        ))}
        {record && <p className={common.muted}>{record}</p>}
        {path && !isOpen && verdicts.some(isOverridableVerdict) && (
          <p className={common.muted}>
            Only the API's owner can request it now, by overriding the block.
          </p>
        )}
        {api.links?.length ? (
          <p className={common.inline}>
            {api.links.map(({ url, title }) => (
              <ExternalLink key={url} href={url}>
                {title ?? url}
              </ExternalLink>
            ))}
          </p>
        ) : null}
      </div>
      <div className={common.actions}>
        {path && (
          <ButtonLink
            href={path}
            size="medium"
            variant={isOpen ? 'primary' : 'secondary'}
          >
            Request
          </ButtonLink>
        )}
      </div>
    </div>
  );
}
