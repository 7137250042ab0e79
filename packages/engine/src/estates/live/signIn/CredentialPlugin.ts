import { LRUCache } from 'lru-cache';
import type { Mapping } from '../../../util/json/values';
import { unlessAborted } from '../waiting';
import {
  pluginError,
  runPlugin,
  type PluginCredential,
  type Prompts,
} from './runPlugin';
import type { Exec } from './settings';

/** Even a failure, or a credential that is refused, is kept this long. Hundreds of watches may be retrying. */
const MIN_RUN_INTERVAL = 5000;

interface Run {
  result: Promise<PluginCredential>;
  credential?: PluginCredential;
  endedAt: number;
  expiresAt: number;
}

/** Keeps what a plugin gave until it expires or is refused. The plugin never runs twice at once. */
export class CredentialPlugin {
  /** As in client-go, contexts with the same plugin share it, so that a person signs in once. */
  static readonly #shared = new LRUCache<string, CredentialPlugin>({
    max: 500,
  });

  #run?: Run;

  static for(exec: Exec, cluster?: Mapping): CredentialPlugin {
    const key = JSON.stringify([exec, cluster]);
    const plugin = this.#shared.get(key) ?? new CredentialPlugin(exec, cluster);
    this.#shared.set(key, plugin);
    return plugin;
  }

  private constructor(
    private readonly exec: Exec,
    private readonly cluster?: Mapping,
  ) {}

  /** On abort the plugin keeps running, since someone may be signing in. */
  async get(signal: AbortSignal, prompts?: Prompts): Promise<PluginCredential> {
    if (
      !this.#run ||
      Date.now() >=
        Math.max(this.#run.expiresAt, this.#run.endedAt + MIN_RUN_INTERVAL)
    )
      this.#run = this.#start(prompts);
    const { credential, result } = this.#run;
    try {
      return credential ?? (await unlessAborted(result, signal));
    } catch (error) {
      if (error !== signal.reason) throw error;
      throw pluginError(
        this.exec,
        'has not finished',
        'It may be waiting for someone to sign in. What it prints is logged.',
      );
    }
  }

  /** Notes that the server answered 401. */
  refuse(credential: PluginCredential): void {
    if (this.#run?.credential === credential) this.#run.expiresAt = 0;
  }

  #start(prompts?: Prompts): Run {
    const run: Run = {
      result: runPlugin(this.exec, this.cluster, prompts),
      endedAt: Infinity,
      expiresAt: 0,
    };
    run.result.then(
      credential =>
        Object.assign(run, {
          credential,
          endedAt: Date.now(),
          expiresAt:
            Date.parse(credential.expirationTimestamp ?? '') || Infinity,
        }),
      () => Object.assign(run, { endedAt: Date.now() }),
    );
    return run;
  }
}
