// Saves the form in session storage, because Backstage resets it on a reload and on a change of theme or layout.
import { useApi } from '@backstage/frontend-plugin-api';
import { formatPath } from 'backstage-plugin-api-readiness-common/internal';
import { useEffect, useState } from 'react';
import { useLocation } from 'react-router-dom';
import { apiReadinessApiRef, type ApiReadinessApi } from '../../api';
import {
  entriesInUrl,
  onTaskCreated,
  removeEntriesFromUrl,
} from './scaffolderUrl';
import type { Answers } from './template';
import { TYPING_PAUSE } from './useAnswer';
import { isValues } from './values';

type FormDraft = Pick<Answers, 'estate' | 'revision' | 'request'>;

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

/** Keeps the previous draft if the request cannot be searched for credentials. */
async function save(
  client: ApiReadinessApi,
  key: string,
  draft: FormDraft,
  signal?: AbortSignal,
): Promise<boolean> {
  try {
    const request = await withoutCredentials(client, draft);
    if (signal?.aborted) return false;
    const kept = request ? { ...draft, request } : undefined;
    return store(key, kept) && kept !== undefined;
  } catch {
    return false;
  }
}

/** The draft that was saved in this browser tab when the field mounted. */
export function useSavedDraft(answers: Answers): FormDraft | undefined {
  const key = useDraftKey(answers);
  const [draft] = useState(() => load(key));
  return draft;
}

/** Moves the entries that the page was opened with from its URL into the draft. */
export function useDraftFromUrl(answers: Answers): void {
  const client = useApi(apiReadinessApiRef);
  const key = useDraftKey(answers);
  const { estate } = answers;
  useEffect(() => {
    const linked = entriesInUrl();
    // The search for credentials needs an estate, and a link need not name one.
    const target = estate || linked?.estate;
    if (!linked || !target) return;
    const { href } = window.location;
    save(client, key, { ...linked, estate: target }).then(() => {
      if (window.location.href === href) removeEntriesFromUrl();
    });
  }, [client, key, estate]);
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
      if (await save(client, key, draft, pending.signal)) pending.abort();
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

/** For the last step before Review. Saves the draft, and drops it once a task has been made from it. */
export function useDraftUntilSent(answers: Answers): void {
  const client = useApi(apiReadinessApiRef);
  const key = useDraftKey(answers);
  const { estate, revision, request } = answers;
  const json = JSON.stringify({ estate, revision, request });
  useEffect(() => {
    const sent = new AbortController();
    // Next may have been pressed before the last keystrokes were saved.
    save(client, key, JSON.parse(json), sent.signal);
    onTaskCreated(() => {
      sent.abort();
      store(key, undefined);
    });
  }, [client, key, json]);
}
