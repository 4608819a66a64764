import { readFileSync } from 'node:fs';

export const PROVIDERS = ['sqlite', 'postgresql'] as const;
export type Provider = (typeof PROVIDERS)[number];

/** The models are written once, for SQLite; PostgreSQL's schema differs only in its provider and output. */
export function prismaSchema(provider: Provider): string {
  return readFileSync('prisma/schema.prisma', 'utf8')
    .replace('provider = "sqlite"', `provider = "${provider}"`)
    .replace('../src/store/generated/sqlite', `./${provider}`);
}
