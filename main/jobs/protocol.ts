/** What a worker can be asked, by name. Each handler takes one request, and may `tell` news before it answers. */
export type Handlers = Readonly<Record<string, (request: never, tell: (news: unknown) => void) => unknown>>;

export interface Call {
  readonly id: number;
  readonly name: string;
  readonly request: unknown;
}

export type Reply = { readonly id: number } & (
  | { readonly kind: 'news' | 'answer'; readonly value: unknown }
  | { readonly kind: 'failure' | 'bug'; readonly message: string; readonly stack?: string }
);
