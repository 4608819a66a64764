import type { Vector } from '../index/vector.js';
import { sum } from '../numbers.js';
import type { Learner } from './learner.js';
import { type MinedRule, mineRules } from './rule-miner.js';

const voteOf = ({ liked, confidence }: MinedRule): number => (liked ? confidence : -confidence);

/** The match is the confidence of the rules for liking that fire, less that of the rules for disliking. */
export const rules: Learner = (examples, index) => {
  const mined = mineRules(examples, index);
  const byFirstTerm = new Map<number, number[]>();
  const votes = new Map<number, number>();
  mined.forEach((rule, at) => {
    byFirstTerm.set(rule.terms[0], [...(byFirstTerm.get(rule.terms[0]) ?? []), at]);
    for (const term of rule.terms) votes.set(term, (votes.get(term) ?? 0) + voteOf(rule) / rule.terms.length);
  });

  const fired = ({ terms }: Vector): MinedRule[] => {
    const firing: number[] = [];
    for (const term of terms)
      for (const at of byFirstTerm.get(term) ?? []) if (terms.includes(mined[at].terms.at(-1)!)) firing.push(at);
    return firing.sort((a, b) => a - b).map((at) => mined[at]);
  };

  return {
    probe: { terms: [...votes.keys()], weights: [...votes.values()] },
    match: (item) => sum(fired(item).map(voteOf)),
    parts: (item) =>
      fired(item).flatMap((rule) => {
        const amount = voteOf(rule) / (rule.terms.length * rule.examples.length);
        return rule.terms.flatMap((term) => rule.examples.map((example) => ({ term, example, amount })));
      }),
    rules: fired,
  };
};
