import { setImmediate } from 'node:timers/promises';
import { clamp } from '../engine/numbers.js';

const STEP_MS = 40;

/** Sizes the steps of long work on the serving thread, so that each is short however large its items are. */
export class Stride {
  size = 50;

  /** Runs one step, then lets other callers in. */
  async step<T>(work: (size: number) => Promise<T>): Promise<T> {
    const began = performance.now();
    const result = await work(this.size);
    this.size = Math.round(clamp(this.size * Math.min(2, STEP_MS / (performance.now() - began)), 10, 2000));
    await setImmediate();
    return result;
  }
}
