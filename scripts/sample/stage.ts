import { drawCharacter, paintsOf } from './character.ts';
import { LOOKS } from './looks.ts';
import { type Role, ROLES } from './show.ts';

export const WIDTH = 640;
export const HEIGHT = 360;

const POINTS_TO_WIN = 2;
/** What the camera takes in, and how far apart people stand, in the units of the drawings, by the number of people in the shot. */
const FRAMING: Readonly<Record<number, { width: number; top: number; spacing: number }>> = {
  1: { width: 730, top: -155, spacing: 800 },
  2: { width: 920, top: -175, spacing: 448 },
  4: { width: 1400, top: -355, spacing: 340 },
};

export interface Moment {
  readonly seconds: number;
  readonly seen: readonly Role[];
  readonly speaker?: Role;
  /** How far the speaker's mouth is open, from 0 to 1. */
  readonly speech: number;
  /** A role for each point won so far. */
  readonly points: readonly Role[];
}

const SIGN = `<g transform="translate(0 -272)" fill="none" stroke-linecap="round" stroke-linejoin="round">
  <rect x="-190" y="-56" width="380" height="112" rx="56" fill="#1b1440" stroke="#ffd977" stroke-width="9"
    stroke-dasharray="0 22"/>
  <g stroke="#ffd977" stroke-width="12"><circle cx="-92" r="28"/>
    <path d="M-84 10L-62 32M-30 -28V4A24 24 0 0 0 18 4V-28M52 -28V28M84 -28H128L84 28H128"/></g></g>`;

export function drawStage({ seconds, seen, speaker, speech, points }: Moment): string {
  const { width, top, spacing } = FRAMING[seen.length];
  const inTurn = (draw: (role: Role) => string): string =>
    seen
      .map((role, at) => `<g transform="translate(${(at - (seen.length - 1) / 2) * spacing})">${draw(role)}</g>`)
      .join('');
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}"
    viewBox="${-width / 2} ${top} ${width} ${(width * HEIGHT) / WIDTH}">
    <defs>${ROLES.map(paintsOf).join('')}</defs>
    <rect x="-800" y="-400" width="1600" height="900" fill="#141233"/>
    ${inTurn((role) => drawPanel(role, spacing - 16))}
    ${seen.length === ROLES.length ? SIGN : ''}
    ${inTurn((role) => drawCharacter(role, seconds, role === speaker ? speech : 0))}
    ${inTurn((role) => drawDesk(role, points.filter((winner) => winner === role).length))}
  </svg>`;
}

function drawPanel(role: Role, width: number): string {
  const rings = [170, 230, 290, 350].filter((radius) => radius < width / 2);
  return `<rect x="${-width / 2}" y="-190" width="${width}" height="620" rx="36" fill="url(#${role}-backdrop)"/>
    <g fill="none" stroke="#fff" stroke-width="7" stroke-linecap="round" stroke-dasharray="0 30" opacity=".22">
    ${rings.map((radius) => `<circle cy="30" r="${radius}"/>`).join('')}</g>`;
}

function drawDesk(role: Role, points: number): string {
  const lamps = Array.from({ length: role === 'host' ? 0 : POINTS_TO_WIN }, (_, lamp) => {
    return `<circle cx="${60 * lamp - 30}" cy="352" r="19" fill="${lamp < points ? '#ffd977' : '#171436'}"/>`;
  });
  return `<path d="M-152 290H152L138 460H-138Z" fill="#2b2760"/>
    <rect x="-160" y="278" width="320" height="22" rx="11" fill="#dcdcf2"/>
    <rect x="-146" y="306" width="292" height="7" rx="3" fill="${LOOKS[role].cloth[0]}"/>${lamps.join('')}`;
}
