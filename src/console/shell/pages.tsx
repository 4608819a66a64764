import type { ReactNode } from 'react';
import { CatalogPage } from '../catalog/catalog-page.js';
import { DeletedItems } from '../catalog/deleted-items.js';
import { ItemList } from '../catalog/item-list.js';
import { Labels } from '../catalog/labels.js';
import { ThinContent } from '../catalog/thin-content.js';
import { ItemPage } from '../item/item-page.js';
import { NewItemPage } from '../item/new-item-page.js';
import { QualityPage } from '../quality/quality-page.js';
import { SettingsPage } from '../settings/settings-page.js';
import { TryItPage } from '../try-it/try-it-page.js';
import { Empty } from '../ui/states.js';
import { UserPage } from '../users/user-page.js';
import { UsersPage } from '../users/users-page.js';
import type { Route } from './route.js';
import { SignIn } from './sign-in.js';

const ADMIN_PAGES = new Map<string, (id: string) => ReactNode>([
  [
    '/catalogue',
    () => (
      <CatalogPage>
        <ItemList />
      </CatalogPage>
    ),
  ],
  [
    '/catalogue/labels',
    () => (
      <CatalogPage>
        <Labels />
      </CatalogPage>
    ),
  ],
  [
    '/catalogue/thin',
    () => (
      <CatalogPage>
        <ThinContent />
      </CatalogPage>
    ),
  ],
  [
    '/catalogue/deleted',
    () => (
      <CatalogPage>
        <DeletedItems />
      </CatalogPage>
    ),
  ],
  ['/catalogue/new', () => <NewItemPage />],
  ['/catalogue/item', (id) => <ItemPage key={id} id={id} />],
  ['/users', () => <UsersPage />],
  ['/users/user', (id) => <UserPage key={id} id={id} />],
  ['/quality', () => <QualityPage />],
  ['/settings', () => <SettingsPage />],
]);

export function Page({ route: { path, params }, admin }: { route: Route; admin: boolean }) {
  if (path === '/' || (path === '/sign-in' && admin)) return <TryItPage />;
  const page = ADMIN_PAGES.get(path);
  if (!page && path !== '/sign-in') {
    return (
      <Empty title="There is no such page">
        Choose one from the menu, or <a href="#/">try some recommendations</a>.
      </Empty>
    );
  }
  return page && admin ? page(params.get('id') ?? '') : <SignIn />;
}
