import { setTimeout as sleep } from 'node:timers/promises';
import { jest } from '@jest/globals';

/** `npm run stress` sets this, and the same tests then run longer and print their figures. */
export const IS_LONG = Boolean(process.env.AKIN_STRESS);

export const scaled = (short, long) => (IS_LONG ? long : short);

jest.setTimeout(scaled(180_000, 1_800_000));

export function report(figures) {
  if (IS_LONG) process.stderr.write(`${expect.getState().currentTestName}: ${JSON.stringify(figures)}\n`);
}

/** Tries `check` until it no longer throws, and gives how many milliseconds that took. */
export async function eventually(check, { patienceMs = 60_000, pauseMs = 10 } = {}) {
  for (const began = Date.now(); ; await sleep(pauseMs)) {
    try {
      await check();
      return Date.now() - began;
    } catch (error) {
      if (Date.now() - began > patienceMs) throw error;
    }
  }
}
