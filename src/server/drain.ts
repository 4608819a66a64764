import type { Socket } from 'node:net';
import type { FastifyInstance } from 'fastify';

const SWEEP_EVERY_MS = 50;
/** Below the 30 seconds that orchestrators allow before they kill. */
const DEADLINE_MS = 25_000;

/** Makes a function that stops listening and waits for the requests in flight, but not for connections that are idle. */
export function prepareDrain(app: FastifyInstance): () => Promise<void> {
  const sockets = new Set<Socket>();
  app.server.on('connection', (socket: Socket) => sockets.add(socket.on('close', () => sockets.delete(socket))));

  function closeIdle(): void {
    app.server.closeIdleConnections();
    // Browsers open connections in advance, and Node counts those as busy.
    for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
  }

  return async () => {
    const sweep = setInterval(closeIdle, SWEEP_EVERY_MS);
    const deadline = setTimeout(() => app.server.closeAllConnections(), DEADLINE_MS);
    await app.close();
    clearInterval(sweep);
    clearTimeout(deadline);
  };
}
