import type { IncomingMessage } from 'node:http';
import type {
  AuthService,
  HttpRouterService,
  HttpRouterServiceWebSocketContext,
  LifecycleService,
  LoggerService,
} from '@backstage/backend-plugin-api';
import { errorMessage } from 'api-readiness-engine';
import {
  LIVE_PATH,
  MAX_LIVE_PATHS,
} from 'backstage-plugin-api-readiness-common/internal';
import { WebSocketServer } from 'ws';
import { z } from 'zod';
import type { ReadinessReader } from '../../state/ReadinessReader';
import type { Dispatcher } from '../rest/Dispatcher';
import type { Route } from '../rest/route';
import { findCall, type Call } from './findCall';
import { Publisher } from './Publisher';
import { Viewer } from './Viewer';

const MAX_MESSAGE_BYTES = 64 * 1024;
const pathsSchema = z.array(z.string()).max(MAX_LIVE_PATHS);

interface Dependencies {
  auth: AuthService;
  httpRouter: HttpRouterService;
  lifecycle: LifecycleService;
  logger: LoggerService;
  reader: Pick<ReadinessReader, 'revision' | 'state'>;
}

/** Lets a page follow GET routes on a WebSocket, so that a change costs it no request. */
export function serveLive<Services>(
  routes: Route<Services>[],
  dispatcher: Dispatcher<Services>,
  { auth, httpRouter, lifecycle, logger, reader }: Dependencies,
): void {
  const publisher = new Publisher<Services>(reader);
  // A browser can send its token only as a protocol, which the handshake must repeat.
  const protocols = new WeakMap<IncomingMessage, string | undefined>();
  const server = new WebSocketServer({
    noServer: true,
    clientTracking: false,
    maxPayload: MAX_MESSAGE_BYTES,
    handleProtocols: (_, request) => protocols.get(request) ?? false,
  });

  function callsIn(message: string): Map<string, Call<Services>> {
    return new Map(
      pathsSchema.parse(JSON.parse(message)).flatMap(path => {
        const call = findCall(routes, path);
        return call ? [[path, call]] : [];
      }),
    );
  }

  function handler({
    request,
    socket,
    head,
    credentials,
    authProtocol,
  }: HttpRouterServiceWebSocketContext): void {
    if (!auth.isPrincipal(credentials, 'user')) {
      socket.end('HTTP/1.1 403 Forbidden\r\n\r\n', () => socket.destroy());
      return;
    }
    protocols.set(request, authProtocol);
    server.handleUpgrade(request, socket, head, connection => {
      const viewer = new Viewer(connection, credentials, dispatcher);
      connection.on('message', message => {
        try {
          viewer.follow(callsIn(String(message)));
        } catch {
          viewer.close();
        }
      });
      connection.on('error', () => viewer.close());
      connection.on('close', () => publisher.remove(viewer));
      publisher.add(viewer);
    });
  }

  try {
    httpRouter.addWebSocketHandler({ path: LIVE_PATH, handler });
  } catch (error) {
    // A portal may have its own root router, and `startTestBackend` does.
    logger.info(
      `This backend cannot serve WebSockets, so pages will poll: ${errorMessage(error)}`,
    );
  }
  lifecycle.addShutdownHook(() => publisher.closeAll());
}
