import { setTimeout as sleep } from 'node:timers/promises';
import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import { LIVE_HEARTBEAT } from 'backstage-plugin-api-readiness-common/internal';
import type { WebSocket } from 'ws';
import type { Grant } from '../../permissions/Authorizer';
import { versionOf } from '../rest/AnswerCache';
import type { Dispatcher } from '../rest/Dispatcher';
import type { Call } from './findCall';

/** Nothing is sent on an older decision of the policy, so a revoked permission takes effect within this time. */
export const GRANT_LIFE = 30_000;
const RENEW_AFTER = 25_000;
/** Renewals that fall due together start over this time, so that no request waits behind them all. */
const RENEWAL_SPREAD = 250;
/** A page whose answer could not be checked for this long is better off polling. */
const MAX_UNCHECKED = 60_000;
/** The least time between two messages for one path, since the page renders each. */
const MIN_GAP = 1000;
const NOTHING = Buffer.alloc(0);

export interface Followed<Services> extends Call<Services> {
  path: string;
  grant: Grant;
  /** The version for which the page has the answer. */
  version?: string;
  checkedAt: number;
  /** The last message. It has no tag if the route failed. */
  sent?: { tag?: string; at: number };
}

/** One open page: what it follows, what its user may see, and what it has been sent. */
export class Viewer<Services> {
  #followed = new Map<string, Followed<Services>>();
  #wanted = new Map<string, Call<Services>>();
  #grantedAt = performance.now();
  /** Undefined while the policy has not been asked about the latest paths. */
  #renewAt?: number = Infinity;
  #isRenewing = false;
  #beatAt = performance.now();

  constructor(
    private readonly socket: WebSocket,
    private readonly credentials: BackstageCredentials,
    private readonly dispatcher: Dispatcher<Services>,
  ) {}

  /** The policy is asked again first, so that an answer shows no more than the request that the page has just made. */
  follow(calls: Map<string, Call<Services>>): void {
    this.#wanted = calls;
    this.#renewAt = undefined;
    for (const path of this.#followed.keys())
      if (!calls.has(path)) this.#followed.delete(path);
  }

  /** The page then polls, and connects again. */
  close(): void {
    this.socket.terminate();
  }

  /** Keeps the grant and the socket alive, and returns the paths whose answers may have changed. */
  due(revision: string): Followed<Services>[] {
    const now = performance.now();
    const followed = [...this.#followed.values()];
    if (
      this.#hasLapsed() ||
      followed.some(({ checkedAt }) => now - checkedAt > MAX_UNCHECKED)
    ) {
      this.close();
      return [];
    }
    if (now >= (this.#renewAt ?? 0) && !this.#isRenewing)
      this.#renew().catch(() => this.close());
    if (now - this.#beatAt >= LIVE_HEARTBEAT) {
      this.#beatAt = now;
      this.socket.send(NOTHING);
    }
    // A slow page skips versions, so that they do not pile up in memory.
    if (this.socket.bufferedAmount > 0) return [];
    const current = versionOf(revision);
    return followed.filter(
      ({ version, sent }) =>
        version !== current && (!sent || now - sent.at >= MIN_GAP),
    );
  }

  /** Sends the answer, if it differs from what the page has. */
  async update(followed: Followed<Services>, revision: string): Promise<void> {
    const { path, route, input, grant, sent } = followed;
    const version = versionOf(revision);
    const answer = await this.dispatcher
      .answerWith(route, input, grant, revision)
      // The page asks over HTTP, which reports the error and logs it.
      .catch(() => undefined);
    const isNew = !sent || sent.tag !== answer?.tag;
    const body = isNew && answer ? await answer.gzipped() : NOTHING;
    // Meanwhile the page may have dropped the path, or its grant may have been replaced.
    if (this.#followed.get(path) !== followed || this.#hasLapsed()) return;
    followed.version = version;
    followed.checkedAt = performance.now();
    if (!isNew) return;
    followed.sent = { tag: answer?.tag, at: followed.checkedAt };
    this.socket.send(Buffer.concat([Buffer.from(`${path}\n`), body]));
  }

  #hasLapsed(): boolean {
    return (
      performance.now() - this.#grantedAt > GRANT_LIFE ||
      Date.now() >= (this.credentials.expiresAt?.getTime() ?? Infinity)
    );
  }

  async #renew(): Promise<void> {
    this.#isRenewing = true;
    await sleep(Math.random() * RENEWAL_SPREAD);
    const askedAt = performance.now();
    const calls = [...this.#wanted];
    // Pages connect together after a restart, and must not stay in step.
    const share = this.#renewAt === undefined ? Math.random() : 1;
    this.#renewAt = askedAt + share * RENEW_AFTER;
    const grant = await this.dispatcher.grant(
      calls.map(([, { route }]) => route),
      this.credentials,
    );
    this.#isRenewing = false;
    this.#grantedAt = askedAt;
    for (const [path, call] of calls) {
      if (!this.#wanted.has(path)) continue;
      const { sent, checkedAt = askedAt } = this.#followed.get(path) ?? {};
      this.#followed.set(path, { ...call, path, grant, sent, checkedAt });
    }
  }
}
