export type MistakeCode = 'INVALID' | 'NOT_FOUND' | 'CONFLICT' | 'TOO_LARGE';

/** Something that the caller can correct. Whatever throws one has changed nothing. */
export class Mistake extends Error {
  constructor(
    readonly code: MistakeCode,
    message: string,
    /** The path to the offending input. */
    readonly field?: string[],
  ) {
    super(message);
  }
}

/** A refusal for want of a credential (UNAUTHENTICATED) or of the right one (FORBIDDEN). */
export class Denied extends Error {
  constructor(
    readonly code: 'UNAUTHENTICATED' | 'FORBIDDEN',
    message: string,
  ) {
    super(message);
  }
}

export { Unavailable, Unusable } from '../store/errors.js';
