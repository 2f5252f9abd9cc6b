import type { Figure } from '../figure.ts';
import { measureScoring } from './scoring.ts';

export function measure(): Promise<Figure[]> {
  return measureScoring();
}
