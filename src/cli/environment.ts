import { resolve } from 'node:path';

export const databaseUrl = (): string => process.env.DATABASE_URL || `file:${resolve('.akin/akin.db')}`;
