import { pino, destination, stdTimeFunctions, type Logger } from 'pino';

export type { Logger };

/** Writes of up to this size to a pipe are atomic, so the lines of several workers never mix. */
const PIPE_BUFFER = 4_096;

/** JSON lines on standard error, written in batches. If nothing reads them, they are dropped before memory fills. */
export function createLogger(level: string): Logger {
  if (level === 'silent') return pino({ level }, { write: () => undefined });
  return pino(
    { level, timestamp: stdTimeFunctions.isoTime, formatters: { level: (label) => ({ level: label }) } },
    destination({
      dest: process.stderr.fd,
      sync: false,
      minLength: PIPE_BUFFER / 2,
      maxWrite: PIPE_BUFFER,
      maxLength: 16_000_000,
      periodicFlush: 100,
    }),
  );
}
