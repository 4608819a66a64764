export type ColumnType = 'text' | 'bigint' | 'float8' | 'boolean';

/** The little SQL that differs between the databases. Many rows travel as one JSON text, ten times quicker than singly. */
export interface Dialect {
  name: 'sqlite' | 'postgresql';
  /** Rewrites $1, $2... for the driver. */
  bind(sql: string): string;
  /** A table of the rows in a JSON parameter, each an array. */
  table(parameter: string, columns: Record<string, ColumnType>): string;
  /** Joins to each row of `g` the rows `t` of a table that agree with it in these columns, by the table's index. */
  lookUp(table: string, columns: string[]): string;
  /** Deletes the rows of a table that agree in these columns with a row of `given`, found by the table's index. */
  removeEach(table: string, columns: string[], given: string): string;
  /** A test of whether a column, which must be the first of an index, is in a JSON parameter's list. */
  among(column: string, parameter: string, type?: ColumnType): string;
  /** A table (key, value) of the integers in a JSON parameter of the form {"key": [value, ...]}. */
  integerLists(parameter: string): string;
  /** An aggregate that makes a JSON array. */
  collect(expression: string): string;
  /** An aggregate that makes the text of a JSON array of arrays. */
  collectRows(columns: string): string;
  /** Ends a SELECT so that it locks what it reads. On SQLite a writer has locked everything already. */
  forUpdate: string;
  /** The number for a new row of Change. */
  nextChange: string;
}

const agreeing = (columns: string[]): string => columns.map((name) => `t."${name}" = g."${name}"`).join(' AND ');

export const SQLITE: Dialect = {
  name: 'sqlite',
  bind: (sql) => sql.replace(/\$(\d)/g, '?$1'),
  table: (parameter, columns) =>
    `(SELECT ${Object.keys(columns)
      .map((name, at) => `value->>${at} AS "${name}"`)
      .join()} FROM json_each(${parameter}))`,
  lookUp: (table, columns) => `CROSS JOIN ${table} t ON ${agreeing(columns)}`,
  removeEach: (table, columns, given) =>
    `DELETE FROM ${table} WHERE (${columns.map((name) => `"${name}"`).join()}) IN (SELECT * FROM ${given})`,
  among: (column, parameter) => `${column} IN (SELECT value FROM json_each(${parameter}))`,
  integerLists: (parameter) =>
    `(SELECT CAST(a.key AS INTEGER) AS key, b.value AS value FROM json_each(${parameter}) a, json_each(a.value) b)`,
  collect: (expression) => `json_group_array(${expression})`,
  collectRows: (columns) => `json_group_array(json_array(${columns}))`,
  forUpdate: '',
  nextChange: '(SELECT coalesce(max(seq), 0) + 1 FROM "Change")',
};

export const POSTGRESQL: Dialect = {
  name: 'postgresql',
  bind: (sql) => sql,
  table: (parameter, columns) =>
    `(SELECT ${Object.entries(columns)
      .map(([name, type], at) => `(value->>${at})::${type} AS "${name}"`)
      .join()} FROM jsonb_array_elements(${parameter}::text::jsonb))`,
  // OFFSET keeps the planner from turning it into a join that reads the whole table.
  lookUp: (table, columns) => `CROSS JOIN LATERAL (SELECT * FROM ${table} t WHERE ${agreeing(columns)} OFFSET 0) t`,
  removeEach: (table, columns, given) =>
    `DELETE FROM ${table} WHERE ctid = ANY(ARRAY(SELECT t.ctid FROM ${given} g
      CROSS JOIN LATERAL (SELECT ctid FROM ${table} t WHERE ${agreeing(columns)} OFFSET 0) t))`,
  among: (column, parameter, type = 'text') =>
    `${column} = ANY(ARRAY(SELECT jsonb_array_elements_text(${parameter}::text::jsonb)::${type}))`,
  integerLists: (parameter) =>
    `(SELECT a.key::int AS key, b.value::bigint AS value
      FROM jsonb_each(${parameter}::text::jsonb) a, jsonb_array_elements(a.value) b)`,
  collect: (expression) => `json_agg(${expression})`,
  collectRows: (columns) => `coalesce(json_agg(json_build_array(${columns})), '[]')::text`,
  forUpdate: 'FOR UPDATE',
  // A placeholder of this transaction's own, which a trigger replaces at commit: see the migration.
  nextChange: '-txid_current()',
};
