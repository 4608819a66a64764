import DataLoader from 'dataloader';
import type { History } from '../engine/feedback.js';
import type { ItemIndex } from '../engine/index/item-index.js';
import type { Akin } from '../service/akin.js';
import { type ItemBody, readBodies } from '../service/reading/items.js';
import { readHistories } from '../service/reading/users.js';
import type { Caller } from './caller.js';
import { Pacer } from './pacer.js';

/** One request's view of Akin. */
export class Context {
  readonly isAdmin: boolean;
  private readonly pacer = new Pacer();
  private bodies?: DataLoader<string, ItemBody>;
  private histories?: DataLoader<string, History>;

  constructor(
    readonly akin: Akin,
    readonly caller: Caller,
  ) {
    this.isAdmin = caller.role === 'ADMIN';
  }

  /** Runs costly work on the index when it is this request's turn. */
  withIndex<T>(work: (index: ItemIndex) => T): T | Promise<T> {
    return this.pacer.run(() => work(this.akin.index));
  }

  async withHistory<T>(userId: string, work: (index: ItemIndex, history: History) => T): Promise<T> {
    const history = await this.historyOf(userId);
    return this.withIndex((index) => work(index, history));
  }

  bodyOf(itemId: string): Promise<ItemBody> {
    const options = { batchScheduleFn: this.pacer.whenIdle };
    return (this.bodies ??= new DataLoader((ids) => readBodies(this.akin, ids), options)).load(itemId);
  }

  historyOf(userId: string): Promise<History> {
    const options = { batchScheduleFn: this.pacer.whenIdle };
    return (this.histories ??= new DataLoader((ids) => readHistories(this.akin, ids), options)).load(userId);
  }

  /** After a mutation, what the request has loaded may be stale. */
  forgetLoaded(): void {
    this.bodies = this.histories = undefined;
  }
}

export const createContext = (akin: Akin, caller: Caller): Context => new Context(akin, caller);
