// Saves the form in session storage, because Backstage resets it on a reload and on a change of theme or layout.
import { useApi } from '@backstage/frontend-plugin-api';
import { formatPath } from 'backstage-plugin-api-readiness-common/internal';
import { useEffect, useState } from 'react';
import { useLocation } from 'react-router-dom';
import { apiReadinessApiRef, type ApiReadinessApi } from '../../api';
import type { Answers } from './template';
import { TYPING_PAUSE } from './useAnswer';
import { isValues } from './values';

interface FormDraft extends Pick<Answers, 'estate' | 'revision' | 'request'> {
  /** The key of the browser history entry from which the draft may have been submitted. Only that entry restores it. */
  sentFrom?: string;
}

/** Storage may be full or forbidden, and the form then works without a draft. */
function load(key: string): FormDraft | undefined {
  try {
    return JSON.parse(window.sessionStorage.getItem(key) ?? '') ?? undefined;
  } catch {
    return undefined;
  }
}

function store(key: string, draft: FormDraft | undefined): boolean {
  try {
    window.sessionStorage.removeItem(key);
    if (draft) window.sessionStorage.setItem(key, JSON.stringify(draft));
    return true;
  } catch {
    return false;
  }
}

function withoutPaths(
  value: unknown,
  paths: (string | undefined)[],
  at: (string | number)[] = [],
): unknown {
  const keep = <Step extends string | number>(entries: [Step, unknown][]) =>
    entries
      .filter(([step]) => !paths.includes(formatPath([...at, step])))
      .map(([step, item]) => [step, withoutPaths(item, paths, [...at, step])]);
  if (Array.isArray(value))
    return keep([...value.entries()]).map(([, item]) => item);
  return isValues(value)
    ? Object.fromEntries(keep(Object.entries(value)))
    : value;
}

/** Removes the credentials that the preflight finds. Returns undefined unless the preflight finds the result clean. */
async function withoutCredentials(
  client: ApiReadinessApi,
  { estate, request }: FormDraft,
): Promise<unknown> {
  let candidate = request;
  for (let pass = 0; pass < 2; pass++) {
    const { api, reasons } = await client.preflight({
      estate,
      request: candidate,
      dryRun: false,
    });
    // A request that is over a size limit is refused without being searched.
    if (!api) break;
    const found = reasons.filter(
      ({ code, effect }) =>
        code === 'credential-literal' && effect === 'blocks',
    );
    if (found.length === 0) return candidate;
    candidate = withoutPaths(
      candidate,
      found.map(({ path }) => path),
    );
  }
  return undefined;
}

function useDraftKey({ api, estate, namespace, name }: Answers): string {
  const instance = name ? [estate, namespace, name] : [];
  return JSON.stringify([
    'api-readiness.draft',
    useLocation().pathname,
    api,
    ...instance,
  ]);
}

/** The draft that was saved in this browser tab when the field mounted. */
export function useSavedDraft(answers: Answers): FormDraft | undefined {
  const key = useDraftKey(answers);
  const entry = useLocation().key;
  const [draft] = useState(() => load(key));
  return (draft?.sentFrom ?? entry) === entry ? draft : undefined;
}

/** Saves the request after each edit. The browser warns if the user leaves before it is saved. */
export function useKeepDraft(answers: Answers): {
  touch(): void;
  discard(): void;
} {
  const client = useApi(apiReadinessApiRef);
  const key = useDraftKey(answers);
  const [isTouched, setTouched] = useState(false);
  const { estate, revision, request } = answers;
  const json = isTouched && JSON.stringify({ estate, revision, request });
  useEffect(() => {
    if (!json) return undefined;
    const draft: FormDraft = JSON.parse(json);
    const pending = new AbortController();
    window.addEventListener('beforeunload', event => event.preventDefault(), {
      signal: pending.signal,
    });
    const timer = setTimeout(async () => {
      try {
        const clean = await withoutCredentials(client, draft);
        if (pending.signal.aborted) return;
        const kept = clean ? { ...draft, request: clean } : undefined;
        if (store(key, kept) && kept) pending.abort();
      } catch {
        // The request could not be searched for credentials, so keep the previous draft.
      }
    }, TYPING_PAUSE);
    return () => {
      pending.abort();
      clearTimeout(timer);
    };
  }, [client, key, json]);
  return {
    touch: () => setTouched(true),
    discard() {
      setTouched(false);
      store(key, undefined);
    },
  };
}

/**
 * Marks the draft as possibly submitted when the user leaves the step before Review, because no field
 * can tell when Create is pressed.
 */
export function useSealDraft(answers: Answers): void {
  const client = useApi(apiReadinessApiRef);
  const key = useDraftKey(answers);
  const entry = useLocation().key;
  const { estate, revision, request } = answers;
  const json = JSON.stringify({ estate, revision, request });
  useEffect(() => {
    const page = window.location.pathname;
    const draft: FormDraft = JSON.parse(json);
    let sentFrom: string | undefined;
    // Next may have been pressed before the last keystrokes were saved.
    withoutCredentials(client, draft).then(
      clean => clean && store(key, { ...draft, request: clean, sentFrom }),
      () => {},
    );
    return () => {
      if (window.location.pathname !== page) return;
      sentFrom = entry;
      const kept = load(key);
      store(key, kept && { ...kept, sentFrom });
    };
  }, [client, key, entry, json]);
}
