import { hash } from 'node:crypto';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { Request, Response } from 'express';

const compress = promisify(gzip);
const MIN_BYTES_TO_COMPRESS = 1024;

/** A GET's body, ready to be sent any number of times. */
export class Answer {
  readonly body: Buffer;
  /** Hash of the body, so the ETag is the same on every replica, and differs for users who see different content. */
  readonly tag: string;
  #compressed?: Promise<Buffer>;

  constructor(result: unknown) {
    this.body = Buffer.from(JSON.stringify(result));
    this.tag = `"${hash('sha256', this.body, 'base64url')}"`;
  }

  /** Compressed once, for all readers. The portal's middleware would do it for each request. */
  gzipped(): Promise<Buffer> {
    return (this.#compressed ??= compress(this.body));
  }

  async send(request: Request, response: Response): Promise<void> {
    response
      .set({ ETag: `W/${this.tag}`, 'Cache-Control': 'private, no-cache' })
      .vary('Accept-Encoding');
    // Not `request.fresh`: `fetch` adds `no-cache` when a caller sets this header, which makes `fresh` false.
    if (request.get('If-None-Match')?.includes(this.tag)) {
      response.status(304).end();
      return;
    }
    let { body } = this;
    if (
      body.length >= MIN_BYTES_TO_COMPRESS &&
      request.acceptsEncodings('gzip')
    ) {
      body = await this.gzipped();
      response.set('Content-Encoding', 'gzip');
    }
    response.type('json').send(body);
  }
}
