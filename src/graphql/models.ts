// What resolvers pass to each other for the schema's types.
import type { History } from '../engine/feedback.js';
import type { ItemHeading, ItemIndex } from '../engine/index/item-index.js';
import type { Rule } from '../engine/learners/learner.js';
import type { Explanation, ItemContribution } from '../engine/ranking/explanation.js';
import type { Profile } from '../engine/ranking/profile.js';
import type { Recommendation } from '../engine/ranking/recommendation.js';
import type { ItemBody } from '../service/reading/items.js';
import type { CountedPage, Page } from '../service/reading/paging.js';
import type { Revision } from '../service/reading/revisions.js';
import type { Term } from '../service/reading/terms.js';
import type { Rating, User } from '../service/reading/users.js';

export type { EventCount as EventCountModel } from '../engine/feedback.js';
export type { Field as FieldModel, Settings as CatalogModel } from '../engine/settings.js';
export type { ItemPreview as ItemPreviewModel } from '../service/reading/item-profiles.js';

/** A mutation's item brings its body along; any other's is loaded if it is asked for. */
export type ItemModel = ItemHeading & Partial<ItemBody>;
export type TermModel = Term;
export type UserModel = User;
export type RatingModel = Rating;
export type RevisionModel = Revision;
export type RecommendationModel = Recommendation;
export type ExplanationModel = Explanation;
export type ItemContributionModel = ItemContribution & { explanation: Explanation; item: ItemHeading };
export type RuleModel = Rule & { index: ItemIndex };
export type ProfileModel = User & { history: History; index: ItemIndex; profile: Profile };

export type PageInfoModel = Page<unknown>;
export type RecommendationConnectionModel = Page<Recommendation>;
export type ItemConnectionModel = CountedPage<ItemModel>;
export type TermConnectionModel = CountedPage<Term>;
export type UserConnectionModel = CountedPage<User>;
export type RatingConnectionModel = CountedPage<Rating>;
export type RevisionConnectionModel = CountedPage<Revision>;
