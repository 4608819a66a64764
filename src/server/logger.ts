import { pino, stdTimeFunctions, type Logger } from 'pino';

export type { Logger };

const FLUSH_MS = 100;
/** Writes of up to this size to a pipe are atomic, so the lines of several workers do not mix. */
const BATCH_LENGTH = 4_096;
const MOST_UNREAD = 16_000_000;

let batch = '';

function flush(): void {
  if (batch !== '' && process.stderr.writableLength < MOST_UNREAD) process.stderr.write(batch);
  batch = '';
}

/** Pino's own destination crashes the process on a full disk, and keeps it from ending while nothing reads the log. */
function write(line: string): void {
  if (batch.length + line.length > BATCH_LENGTH) flush();
  if (batch === '') setTimeout(flush, FLUSH_MS).unref();
  batch += line;
}

process.on('exit', flush);
process.stderr.on('error', () => undefined);

/** JSON lines on standard error, written in batches. Lines that cannot be written are dropped. */
export const createLogger = (level: string): Logger =>
  pino({ level, timestamp: stdTimeFunctions.isoTime, formatters: { level: (label) => ({ level: label }) } }, { write });
