import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 15;

/** Lets other callers in between the costly steps of one request, such as the rankings of nested `similar` fields. */
export class Pacer {
  private sliceBegan = performance.now();
  private resting?: Promise<void>;

  /** Calls back once no step is waiting, so that what the steps load is read in one statement. */
  readonly whenIdle = (callback: () => void): void =>
    queueMicrotask(() =>
      process.nextTick(() => (this.resting ? void this.resting.then(() => this.whenIdle(callback)) : callback())),
    );

  run<T>(work: () => T): T | Promise<T> {
    if (performance.now() - this.sliceBegan > SLICE_MS) {
      this.resting ??= setImmediate().then(() => {
        this.sliceBegan = performance.now();
        this.resting = undefined;
      });
      return this.resting.then(() => this.run(work));
    }
    return work();
  }
}
