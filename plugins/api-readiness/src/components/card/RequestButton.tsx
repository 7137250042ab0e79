import { ButtonLink } from '@backstage/ui';
import {
  ANNOTATION_REQUESTS,
  refusesRequests,
  type Api,
} from 'backstage-plugin-api-readiness-common/internal';
import { useTemplatePath } from '../../hooks/useTemplatePath';
import common from '../common/common.module.css';

/** Shown only when the catalog has a template for the API. */
export function RequestButton({ api }: { api: Api }): JSX.Element | null {
  const path = useTemplatePath(ANNOTATION_REQUESTS, api.id);
  const verdicts = Object.values(api.estates).map(estate => estate.verdict);
  if (!path || verdicts.length === 0) return null;

  const isOpen = !verdicts.every(refusesRequests);
  return (
    <div className={common.actions}>
      <ButtonLink href={path} variant={isOpen ? 'primary' : 'secondary'}>
        Request
      </ButtonLink>
      {!isOpen && (
        <span className={common.small}>
          No estate accepts requests now, unless the API's owner overrides a
          block.
        </span>
      )}
    </div>
  );
}
