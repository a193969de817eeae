// A stand-in for GitHub on loopback, which the real clients talk HTTP to.
import { once } from 'node:events';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { Repository } from './repository.js';
import { answerRest } from './rest.js';
import { ResultsService } from './results.js';

function send(response, { status = 200, headers, json, bytes, cut }) {
  const body = bytes ?? Buffer.from(json === undefined ? '' : JSON.stringify(json));
  const type = json === undefined ? {} : { 'content-type': 'application/json; charset=utf-8' };
  response.writeHead(status, { ...type, 'content-length': body.length, ...headers });
  if (cut) response.write(body.subarray(0, body.length >> 1), () => response.socket.end());
  else response.end(body);
}

class StandIn extends Repository {
  /** Every request so far, each with a `line` such as `GET /user`. */
  requests = [];
  #faults = [];
  #servers = [];
  #results = new ResultsService(this);
  #folder = realpathSync.native(mkdtempSync(path.join(tmpdir(), 'seclens-gate-stand-in-')));

  async start() {
    this.apiUrl = await this.#listen((request) =>
      request.url.pathname.startsWith('/twirp/') ? this.#results.answer(request) : answerRest(this, request),
    );
    // Blobs have an origin of their own, as on GitHub, so that a client must not send its token there.
    this.blobUrl = await this.#listen((request) => this.#results.answerBlob(request));
    // The artifact client takes any other host for Enterprise Server. Nothing connects to this one.
    this.serverUrl = 'http://github.localhost';
    return this;
  }

  /**
   * Spoils the next `times` requests whose line matches. A fault is a reply (`status`, `headers`, `json`), given
   * instead of the work or, with `stored`, after it; or `cut`, which sends half of the body; or `hang`.
   */
  fail(pattern, fault, times = Infinity) {
    this.#faults.push({ pattern, fault, times });
  }

  requestsTo(pattern) {
    return this.requests.filter(({ line }) => pattern.test(line));
  }

  /** A new folder that lasts until `close`. */
  newFolder() {
    return mkdtempSync(path.join(this.#folder, 'job-'));
  }

  close() {
    for (const server of this.#servers) server.close().closeAllConnections();
    rmSync(this.#folder, { recursive: true, force: true, maxRetries: 3 });
  }

  async #listen(answer) {
    const server = createServer(async (incoming, response) => {
      const { method, headers } = incoming;
      const url = new URL(incoming.url, `http://${headers.host}`);
      const bytes = await buffer(incoming);
      const json = bytes.length > 0 && /json/.test(headers['content-type']) ? JSON.parse(bytes) : undefined;
      const request = {
        line: `${method} ${decodeURIComponent(incoming.url)}`,
        method,
        url,
        headers,
        bytes,
        json,
      };
      this.requests.push(request);
      const fault = this.#faults.find((one) => one.pattern.test(request.line) && one.times-- > 0)?.fault;
      if (fault?.hang) return;
      const reply = !fault || fault.stored || fault.cut ? answer(request) : undefined;
      send(
        response,
        fault?.status ? { json: { message: 'An injected fault' }, ...fault } : { ...reply, ...fault },
      );
    });
    this.#servers.push(server);
    await once(server.listen(0, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${server.address().port}`;
  }
}

export function startStandIn() {
  return new StandIn().start();
}
