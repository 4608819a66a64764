/** Every metric is of a user's top ten. */
export const LIST_LENGTH = 10;
