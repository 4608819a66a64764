/** The share of the liked items that were listed. Someone who liked more than a list holds cannot reach 1. */
export const recall = (list: string[], liked: Set<string>): number =>
  liked.size && list.filter((id) => liked.has(id)).length / liked.size;
