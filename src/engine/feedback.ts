import type { RatingScale } from './settings.js';

export const EVENT_KINDS = ['VIEW', 'LIKE', 'ADD_TO_CART', 'PURCHASE', 'DISMISS'] as const;
export const PREFERENCES = ['MORE', 'LESS', 'NEVER'] as const;

export type EventKind = (typeof EVENT_KINDS)[number];
export type Preference = (typeof PREFERENCES)[number];

export interface EventCount {
  kind: EventKind;
  count: number;
  lastAt: number;
}

/** All that one user has said of one item. */
export interface Feedback {
  itemId: string;
  stars: number | null;
  events: EventCount[];
  /** The latest of the stars and events. */
  at: number;
  /** False when `at` is only the time of an import. */
  dated: boolean;
}

export interface StatedPreference {
  field: string;
  text: string;
  preference: Preference;
}

export interface History {
  feedback: Feedback[];
  preferences: StatedPreference[];
}

const EVENT_LIKING = { PURCHASE: 1, LIKE: 1, ADD_TO_CART: 0.6, VIEW: 0.15, DISMISS: -0.5 };
/** However often an item is viewed, it counts as this many views at most. */
const MOST_VIEWS = 3;

const eventOf = (feedback: Feedback, kind: EventKind): EventCount | undefined =>
  feedback.events.find((event) => event.kind === kind);

/** Of LIKE and DISMISS the later stands; at the same instant, the dismissal. */
export function isDismissed(feedback: Feedback): boolean {
  const dismissal = eventOf(feedback, 'DISMISS');
  return dismissal !== undefined && dismissal.lastAt >= (eventOf(feedback, 'LIKE')?.lastAt ?? -Infinity);
}

/** Whether the user has already made up their mind about the item. Looking at it or carting it does not count. */
export const isRated = (feedback: Feedback): boolean =>
  feedback.stars !== null || feedback.events.some(({ kind }) => kind === 'LIKE' || kind === 'PURCHASE');

/** From -1 to 1. The middle of the scale is 0, and liking is squared, so that the top ratings stand out. */
export function likingOfStars(stars: number, { min, max }: RatingScale): number {
  const centred = (2 * (stars - min)) / (max - min) - 1;
  return centred > 0 ? centred * centred : centred;
}

/** How much the user likes the item, from -1 to 1. Stars outrank events. */
export function likingOf(feedback: Feedback, scale: RatingScale): number {
  if (feedback.stars !== null) return likingOfStars(feedback.stars, scale);
  if (isDismissed(feedback)) return EVENT_LIKING.DISMISS;
  let liking = 0;
  for (const { kind, count } of feedback.events)
    liking = Math.max(liking, EVENT_LIKING[kind] * (kind === 'VIEW' ? Math.min(count, MOST_VIEWS) : 1));
  return liking;
}
