import type { Events, Json, Requests } from '#app/api.ts';
import { Failure } from '#app/failure.ts';

export async function request<Name extends keyof Requests>(
  name: Name,
  ...args: Parameters<Requests[Name]>
): Promise<ReturnType<Requests[Name]>> {
  const answer = await window.castline.request(name, ...args);
  if ('failure' in answer) throw new Failure(answer.failure);
  return answer.value;
}

export function listen<Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => void): () => void {
  return window.castline.on(name, listener);
}

export function parsed<T>(json: Json<T>): T {
  return JSON.parse(json);
}
