import { listEvaluations, readEvaluation, startEvaluation } from '../../service/evaluation/evaluations.js';
import type { Resolvers } from '../generated/resolvers.js';
import { payload } from './payload.js';

export const evaluationResolvers: Resolvers = {
  Query: {
    evaluation: (_, { id }, { akin }) => readEvaluation(akin, id),
    evaluations: (_, { first }, { akin }) => listEvaluations(akin, first),
  },
  Mutation: {
    startEvaluation: (_, _args, context) =>
      payload(context, async () => ({ evaluation: await startEvaluation(context.akin) })),
  },
};
