// The entry point of a worker. It exports its own path, which is then right in both the source and the built package.
import { getPriority, setPriority } from 'node:os';
import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { isThreadFor } from 'api-readiness-engine';
import { Clock } from '../../state/Clock';
import type { Stores } from '../../state/openStores';
import { Hiding } from '../../state/upkeep/Hiding';
import {
  connect,
  connectBlocking,
  membersBy,
  type BlockingChannel,
} from './calls';
import type { Main, WatchContext, Watching, WatchSettings } from './protocol';
import { remoteCheck, type CheckAnswer, type SentView } from './remoteChecks';
import { Watcher } from './Watcher';

export const WATCH_THREAD = __filename;

export interface ThreadData {
  settings: WatchSettings;
  checkIds: string[];
  redactPatterns: string[];
  modules: BlockingChannel;
}

/** The state of the two stores that are used without waiting, and so have a copy in the thread. */
export interface Mirrored {
  clockOrigin?: number;
  isPurged: boolean;
}

export interface ThreadCalls extends Watching {
  mirror(state: Mirrored): Promise<void>;
}

export interface MainCalls extends Main {
  callStore(store: string, method: string, args: unknown[]): Promise<unknown>;
}

/** Modules' functions are synchronous, and cannot leave the main thread. */
export interface ModuleCalls extends Pick<WatchContext, 'reportOn'> {
  runCheck(id: string, view: SentView): CheckAnswer;
}

/** The portal's requests go first when cores are scarce, and this thread still gets a quarter of one. */
function lowerPriority(): void {
  try {
    // Elsewhere, the whole process would be lowered.
    if (process.platform === 'linux') setPriority(getPriority() + 5);
  } catch {
    // A sandbox may forbid it.
  }
}

function serve(port: MessagePort, data: ThreadData): void {
  lowerPriority();
  const [clock, hiding] = [new Clock(), new Hiding()];
  hiding.use(data.redactPatterns);
  const modules = connectBlocking<ModuleCalls>(data.modules);
  // The watcher and the connection need each other. No call arrives before this function returns.
  const own: Partial<ThreadCalls> = {};
  const main = connect<MainCalls, object>(port, own);
  const remote = (store: string) =>
    membersBy<object>(
      method =>
        (...args: unknown[]) =>
          main.callStore(store, method, args),
    );
  const local: Record<string, object> = {
    hiding,
    clock: Object.assign(clock, {
      trusted: () => main.callStore('clock', 'trusted', []),
    }),
  };
  const stores = membersBy<Stores>(store => local[store] ?? remote(store));
  const watcher = new Watcher({
    settings: data.settings,
    main,
    stores,
    checks: data.checkIds.map(id => remoteCheck(id, modules.runCheck)),
    reportOn: modules.reportOn,
  });
  Object.assign(own, {
    setInputs: inputs => watcher.setInputs(inputs),
    follow: assignments => watcher.follow(assignments),
    close: estate => watcher.close(estate),
    async mirror({ clockOrigin, isPurged }) {
      clock.origin = clockOrigin;
      hiding.notePurged(isPurged);
    },
  } satisfies ThreadCalls);
}

if (parentPort && isThreadFor(WATCH_THREAD)) serve(parentPort, workerData);
