import type { LearnerName } from '../settings.js';
import { auto } from './auto.js';
import { cosine } from './cosine.js';
import type { Learner } from './learner.js';
import { naiveBayes } from './naive-bayes.js';
import { nearestNeighbors } from './nearest-neighbors.js';
import { regression } from './regression.js';
import { rules } from './rules.js';

export const LEARNER_BY_NAME: Record<LearnerName, Learner> = {
  AUTO: auto,
  COSINE: cosine,
  NEAREST_NEIGHBORS: nearestNeighbors,
  NAIVE_BAYES: naiveBayes,
  RULES: rules,
  REGRESSION: regression,
};
