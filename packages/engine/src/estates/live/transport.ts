/** @public */
export interface KubeResponse {
  status: number;
  retryAfter?: string;
  body: AsyncIterable<Uint8Array>;
}

/** A way to reach one API server. It can only GET, so nothing built on it can write. @public */
export interface KubeTransport {
  get(
    path: string,
    options: { accept: string; signal: AbortSignal },
  ): Promise<KubeResponse>;
}

/** An estate cannot be reached as it is configured. Anyone may read `message` and `next`. @public */
export class EstateSetupError extends Error {
  constructor(
    message: string,
    readonly next: string,
    readonly detail?: string,
  ) {
    super(message);
  }
}
