const { once } = require('node:events');
const http = require('node:http');
const { buffer } = require('node:stream/consumers');
const { gunzipSync } = require('node:zlib');

/** An HTTP client that acts as a browser does: it has its own session and connection, and sends the last ETag. */
class Visitor {
  #agent = new http.Agent({ keepAlive: true, timeout: 4000 });
  #tags = new Map();
  #bodies = new Map();

  constructor(url, token) {
    this.url = url;
    this.token = token;
  }

  static async signIn(url) {
    const response = await fetch(`${url}/api/auth/guest/refresh`);
    return new Visitor(url, (await response.json()).backstageIdentity.token);
  }

  /** Returns the HTTP status. With `isNew`, it sends no ETag. */
  async get(path, isNew = false) {
    const tag = !isNew && this.#tags.get(path);
    const request = http.get(this.url + path, {
      agent: this.#agent,
      headers: {
        authorization: `Bearer ${this.token}`,
        'accept-encoding': 'gzip, deflate, br',
        ...(tag && { 'if-none-match': tag }),
      },
    });
    let response;
    try {
      [response] = await once(request, 'response');
    } catch (error) {
      // The server may close an idle connection just as it is used.
      if (request.reusedSocket) return this.get(path, isNew);
      throw error;
    }
    const body = await buffer(response);
    if (response.statusCode >= 400)
      throw new Error(`${path}: ${response.statusCode} ${body}`);
    this.#tags.set(path, response.headers.etag);
    if (response.statusCode === 200)
      this.#bodies.set(path, [body, response.headers['content-encoding']]);
    return response.statusCode;
  }

  /** As the page's `fetchApi`, with the browser's cache. */
  async fetch(url) {
    const path = url.slice(this.url.length);
    await this.get(path);
    const [body, encoding] = this.#bodies.get(path);
    return new Response(encoding ? gunzipSync(body) : body);
  }
}

module.exports = { Visitor };
