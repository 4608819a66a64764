/** Orders by code point, as both databases do. JavaScript's own `<` puts emoji before U+E000. */
export function compareText(a: string, b: string): number {
  const shared = Math.min(a.length, b.length);
  for (let at = 0; at < shared; at++)
    if (a.charCodeAt(at) !== b.charCodeAt(at)) return a.codePointAt(at)! - b.codePointAt(at)!;
  return a.length - b.length;
}

/** Keeps the best `size` of the numbers offered to it: a heap with the worst of them on top. */
export class Best {
  /** No offer below this can get in, so that hot loops may skip the call. */
  floor = -Infinity;
  private readonly members: number[] = [];
  private readonly scores: number[] = [];

  constructor(
    private readonly size: number,
    /** Negative when the first of two members with one score comes first. */
    private readonly breakTie: (a: number, b: number) => number,
  ) {}

  offer(member: number, score: number): void {
    const { members, scores } = this;
    let at = members.length;
    if (at < this.size) {
      for (let parent; at > 0 && this.isWorse(member, score, (parent = (at - 1) >> 1)); at = parent) {
        members[at] = members[parent];
        scores[at] = scores[parent];
      }
    } else {
      if (at === 0 || this.isWorse(member, score, 0)) return;
      at = 0;
      for (let child; (child = 2 * at + 1) < members.length; at = child) {
        if (child + 1 < members.length && this.isWorse(members[child + 1], scores[child + 1], child)) child++;
        if (this.isWorse(member, score, child)) break;
        members[at] = members[child];
        scores[at] = scores[child];
      }
    }
    members[at] = member;
    scores[at] = score;
    if (members.length === this.size) this.floor = scores[0];
  }

  unordered(): number[] {
    return this.members;
  }

  /** The best first. */
  ordered(): number[] {
    const { members, scores } = this;
    return members
      .map((_, at) => at)
      .sort((a, b) => scores[b] - scores[a] || this.breakTie(members[a], members[b]))
      .map((at) => members[at]);
  }

  private isWorse(member: number, score: number, than: number): boolean {
    const other = this.scores[than];
    return score < other || (score === other && this.breakTie(member, this.members[than]) > 0);
  }
}
