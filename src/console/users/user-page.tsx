import { useAction } from '../api/use-action.js';
import { graphql } from '../generated/gql.js';
import { go } from '../shell/route.js';
import { announce } from '../shell/toast.js';
import { ConfirmButton } from '../ui/form.js';
import { PageHeading } from '../ui/layout.js';
import { ProblemNotice } from '../ui/states.js';
import { Preferences } from './preferences.js';
import { Ratings } from './ratings.js';
import { Rules } from './rules.js';
import { TasteCharts } from './taste-charts.js';
import { UserRecommendations } from './user-recommendations.js';

const DELETE = graphql(`
  mutation DeleteUser($id: ID!) {
    result: deleteUser(id: $id) {
      userErrors {
        code
        message
      }
    }
  }
`);

export function UserPage({ id }: { id: string }) {
  const remove = useAction(DELETE);
  const erase = () =>
    remove.run({ id }, () => {
      announce('The user is erased.');
      go('/users');
    });
  return (
    <>
      <PageHeading
        title={`User ${id}`}
        note="What they have said, what was learned from it, and what they are shown."
        actions={
          <ConfirmButton
            label="Delete user"
            question="Erase all their feedback? This cannot be undone."
            onConfirm={erase}
          />
        }
      />
      <ProblemNotice problem={remove.problem} />
      <TasteCharts id={id} />
      <div className="columns side-last">
        <UserRecommendations id={id} />
        <div className="stack">
          <Preferences id={id} />
          <Ratings id={id} />
          <Rules id={id} />
        </div>
      </div>
    </>
  );
}
