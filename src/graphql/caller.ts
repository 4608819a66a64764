/** Who is making a request, as its credential shows. */
export type Caller = { role: 'STRANGER' | 'BACKEND' | 'ADMIN' } | { role: 'USER'; userId: string };
