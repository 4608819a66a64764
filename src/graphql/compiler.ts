import { execute, type DocumentNode, type ExecutionResult, type GraphQLSchema } from 'graphql';
import type { CompiledQuery } from 'graphql-jit';
import { LRUCache } from 'lru-cache';

/** Compiling takes as long as dozens of plain runs, so an operation must first show that it comes back. */
const RUNS_BEFORE_COMPILING = 3;
/** Compiling blocks the event loop for a time that grows with the fields. */
const MOST_FIELDS_COMPILED = 300;
const FIELDS_KEPT_COMPILED = 5_000;

export interface Runnable {
  document: DocumentNode;
  operationName: string | undefined;
  fieldCount: number;
  runs: number;
}

/** Runs valid operations: with graphql-js at first, and as compiled code once they repeat. */
export class Compiler {
  readonly #compiled = new LRUCache<Runnable, CompiledQuery>({
    maxSize: FIELDS_KEPT_COMPILED,
    sizeCalculation: (_query, { fieldCount }) => fieldCount + 10,
  });

  constructor(private readonly schema: GraphQLSchema) {}

  async run(runnable: Runnable, contextValue: unknown, variables?: Record<string, unknown>): Promise<ExecutionResult> {
    const compiled = this.#compiled.get(runnable) ?? (await this.#compileIfDue(runnable));
    if (compiled) return compiled.query(undefined, contextValue, variables);
    const { document, operationName } = runnable;
    return execute({ schema: this.schema, document, operationName, contextValue, variableValues: variables });
  }

  async #compileIfDue(runnable: Runnable): Promise<CompiledQuery | undefined> {
    if (runnable.runs++ < RUNS_BEFORE_COMPILING || runnable.fieldCount > MOST_FIELDS_COMPILED) return undefined;
    runnable.runs = 0;
    // Compiled code sets aliases and variables on ordinary objects, where this name is special.
    if (runnable.document.loc?.source.body.includes('__proto__')) return undefined;
    const { compileQuery, isCompiledQuery } = await import('graphql-jit');
    const compiled = compileQuery(this.schema, runnable.document, runnable.operationName);
    if (!isCompiledQuery(compiled)) return undefined;
    this.#compiled.set(runnable, compiled);
    return compiled;
  }
}
