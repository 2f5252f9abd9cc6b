import type { Figure } from '../figure.ts';
import { measureEaf } from './eaf.ts';
import { measureScoring } from './scoring.ts';

export async function measure(): Promise<Figure[]> {
  return [...(await measureScoring()), ...(await measureEaf())];
}
