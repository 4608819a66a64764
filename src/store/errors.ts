/** The database cannot be used just now: it is locked, full or out of reach. The message is safe to show; retry. */
export class Unavailable extends Error {}

/** The database cannot be used by this release at all, and retrying will not help. The message says why. */
export class Unusable extends Error {}
