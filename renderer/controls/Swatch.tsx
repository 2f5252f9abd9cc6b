import type { ReactNode } from 'react';
import type { Label } from '#app/annotation/track.ts';
import { paintOf } from '../labels/palette.ts';

export function Swatch({ label }: { label: Pick<Label, 'colour'> | undefined }): ReactNode {
  return <span className="swatch" style={{ background: paintOf(label).fill }} />;
}
