import type { DiscoveryApi, IdentityApi } from '@backstage/frontend-plugin-api';
import {
  API_READINESS_PLUGIN_ID,
  LIVE_HEARTBEAT,
  LIVE_PATH,
  MAX_LIVE_PATHS,
} from 'backstage-plugin-api-readiness-common/internal';

/** A dead connection may never report an error. */
const MAX_SILENCE = 2.5 * LIVE_HEARTBEAT;
const FIRST_RETRY = 2000;
const SLOWEST_RETRY = 120_000;
const LINE_FEED = 10;

export interface SocketOptions {
  discoveryApi: DiscoveryApi;
  identityApi: IdentityApi;
}

/** Holds the latest answers for the paths that it follows, for as long as the backend keeps them current. */
export class LiveSocket {
  readonly #bodies = new Map<string, BufferSource>();
  #paths: string[] = [];
  #socket?: WebSocket;
  /** Set from the start of an attempt to connect, until the socket is closed on purpose. */
  #attempt?: object;
  #timer?: ReturnType<typeof setTimeout>;
  #retryAfter = FIRST_RETRY;

  constructor(
    private readonly options: SocketOptions,
    private readonly onChange: (path: string) => void,
  ) {}

  follow(wanted: string[]): void {
    const paths = wanted.slice(0, MAX_LIVE_PATHS).sort();
    const isSame = String(paths) === String(this.#paths);
    this.#paths = paths;
    for (const path of this.#bodies.keys())
      if (!paths.includes(path)) this.#bodies.delete(path);
    if (!this.#attempt) void this.#connect();
    else if (!isSame) this.#sendPaths();
  }

  /** Undefined if the path must be asked for over HTTP. */
  answer(path: string): Response | undefined {
    const body = this.#bodies.get(path);
    return (
      body &&
      new Response(
        new Response(body).body?.pipeThrough(new DecompressionStream('gzip')),
      )
    );
  }

  forgetAnswers(): void {
    this.#bodies.clear();
  }

  close(): void {
    clearTimeout(this.#timer);
    this.forgetAnswers();
    this.#socket?.close();
    this.#socket = undefined;
    this.#attempt = undefined;
  }

  async #connect(): Promise<void> {
    const { discoveryApi, identityApi } = this.options;
    const attempt = {};
    const isCurrent = () => this.#attempt === attempt;
    this.#attempt = attempt;
    this.#expectMessage();
    try {
      const base = await discoveryApi.getBaseUrl(API_READINESS_PLUGIN_ID);
      const { token } = await identityApi.getCredentials();
      if (!isCurrent()) return;
      const url = base.replace(/^http/, 'ws') + LIVE_PATH;
      const socket = new WebSocket(url, token);
      this.#socket = socket;
      socket.binaryType = 'arraybuffer';
      socket.onopen = () => this.#sendPaths();
      socket.onmessage = ({ data }) => isCurrent() && this.#receive(data);
      socket.onclose = () => isCurrent() && this.#retry();
    } catch {
      if (isCurrent()) this.#retry();
    }
  }

  #sendPaths(): void {
    if (this.#socket && this.#socket.readyState === WebSocket.OPEN)
      this.#socket.send(JSON.stringify(this.#paths));
  }

  #receive(data: ArrayBuffer): void {
    this.#retryAfter = FIRST_RETRY;
    this.#expectMessage();
    const bytes = new Uint8Array(data);
    const end = bytes.indexOf(LINE_FEED);
    if (end < 0) return;
    const path = new TextDecoder().decode(bytes.subarray(0, end));
    if (!this.#paths.includes(path)) return;
    const body = bytes.subarray(end + 1);
    if (body.length > 0) this.#bodies.set(path, body);
    else this.#bodies.delete(path);
    this.onChange(path);
  }

  #expectMessage(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#retry(), MAX_SILENCE);
  }

  #retry(): void {
    this.close();
    this.#attempt = {};
    // At random, so that pages do not all come back at once.
    const delay = this.#retryAfter * (0.5 + Math.random());
    this.#timer = setTimeout(() => this.#connect(), delay);
    this.#retryAfter = Math.min(2 * this.#retryAfter, SLOWEST_RETRY);
  }
}
