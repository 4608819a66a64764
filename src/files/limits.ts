const MEGABYTE = 2 ** 20;

/** The most that a file may hold. docs/import-export.md lists them. */
export const FILE_LIMITS = {
  /** Characters in one row or JSON record. */
  rowLength: 4_000_000,
  columns: 2_000,
  /** Rows of one file with a misplaced quote. */
  strayQuotes: 50_000,
  /** How many times its packed size a gzip or zip file may unpack to, once past `freeExpansion` bytes. */
  expansion: 500,
  freeExpansion: 16 * MEGABYTE,
  /** Archives within archives. */
  nesting: 3,
  filesInArchive: 10_000,
  /** Characters of a JSON document that is one object, and so is read whole. */
  documentLength: 200 * MEGABYTE,
  /** A workbook is read whole too. */
  workbookBytes: 400 * MEGABYTE,
  workbookCells: 30_000_000,
} as const;
