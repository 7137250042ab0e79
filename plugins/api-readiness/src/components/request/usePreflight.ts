import { useApi } from '@backstage/frontend-plugin-api';
import type { PreflightResult } from 'backstage-plugin-api-readiness-common';
import { useEffect, useState } from 'react';
import { apiReadinessApiRef } from '../../api';
import type { Polled } from '../../hooks/usePolled';
import { toPreflightInput, type Answers } from './template';

const TYPING_PAUSE = 300;

/**
 * The preflight of what is in the form now. It is not cached, since a request may hold a credential.
 *
 * @param whileTyping - Waits for a pause, and leaves the estate's dry run out.
 */
export function usePreflight(
  answers: Answers,
  { whileTyping }: { whileTyping: boolean },
): Polled<PreflightResult> {
  const client = useApi(apiReadinessApiRef);
  const [state, setState] = useState<Polled<PreflightResult>>({});
  const input =
    answers.request === undefined
      ? undefined
      : JSON.stringify({ ...toPreflightInput(answers), dryRun: !whileTyping });
  useEffect(() => {
    if (!input) return undefined;
    let isCurrent = true;
    const ask = async () => {
      const answer = await client.preflight(JSON.parse(input)).then(
        data => ({ data }),
        error => ({ error }),
      );
      if (isCurrent) setState(answer);
    };
    const timer = setTimeout(ask, whileTyping ? TYPING_PAUSE : 0);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [client, input, whileTyping]);
  return state;
}
