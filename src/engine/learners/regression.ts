import { sum } from '../numbers.js';
import type { Learner } from './learner.js';
import { MOST_RIDGE_EXAMPLES, ridge } from './ridge.js';

/** The mean is drawn towards neutral as if by this many ratings, so that ratings that are all alike still teach. */
const NEUTRAL_RATINGS = 3;

/** The match is the predicted liking less the user's mean. The mean is never below neutral: no dislike may attract. */
export const regression: Learner = (allExamples, index) => {
  const examples = allExamples.slice(0, MOST_RIDGE_EXAMPLES);
  const likings = examples.map(({ liking }) => liking);
  const mean = Math.max(0, sum(likings) / (likings.length + NEUTRAL_RATINGS));
  return ridge(
    examples,
    likings.map((liking) => liking - mean),
    index,
  );
};
