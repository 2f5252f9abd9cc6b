/**
 * Okabe and Ito's colour-blind-safe set, then some of Paul Tol's. `ink` is readable on `fill`.
 * A colour never stands alone: lanes, boxes and tables also carry the name.
 */
export const PALETTE = [
  { name: 'Orange', fill: '#e69f00', ink: '#111' },
  { name: 'Sky blue', fill: '#56b4e9', ink: '#111' },
  { name: 'Green', fill: '#009e73', ink: '#000' },
  { name: 'Mauve', fill: '#cc79a7', ink: '#111' },
  { name: 'Yellow', fill: '#e3d430', ink: '#111' },
  { name: 'Blue', fill: '#0072b2', ink: '#fff' },
  { name: 'Vermilion', fill: '#d55e00', ink: '#000' },
  { name: 'Olive', fill: '#999933', ink: '#111' },
  { name: 'Purple', fill: '#aa4499', ink: '#fff' },
  { name: 'Mint', fill: '#44bb99', ink: '#111' },
  { name: 'Pink', fill: '#ffaabb', ink: '#111' },
  { name: 'Indigo', fill: '#6a5fc1', ink: '#fff' },
];

export type Paint = (typeof PALETTE)[number];

/** For free text, which has no entry in a vocabulary. */
export const NEUTRAL: Paint = { name: 'Grey', fill: '#97a1b0', ink: '#111' };

export function paintOf(label: { readonly colour: number } | undefined): Paint {
  return label ? PALETTE[label.colour % PALETTE.length] : NEUTRAL;
}
