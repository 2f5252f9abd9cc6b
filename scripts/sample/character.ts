import { type Look, LOOKS } from './looks.ts';
import { type Role, ROLES } from './show.ts';

const BLINK_SECONDS = 0.12;

/** The gradients that a character's drawing refers to. */
export function paintsOf(role: Role): string {
  const { skin, hair, cloth, backdrop } = LOOKS[role];
  const radial = (name: string, place: string, colours: readonly string[]): string =>
    `<radialGradient id="${role}-${name}" ${place}>${colours
      .map((colour, index) => `<stop offset="${index / (colours.length - 1)}" stop-color="${colour}"/>`)
      .join('')}</radialGradient>`;
  return [
    radial('skin', 'cx=".44" cy=".4" r=".72"', skin),
    radial('hair', 'gradientUnits="userSpaceOnUse" cx="-24" cy="-84" r="170"', hair),
    radial('cloth', 'cx=".4" cy=".15" r=".8"', cloth),
    radial('backdrop', 'cy=".42" r=".7"', backdrop),
    radial('shade', '', [skin[2], `${skin[2]}00`]),
    radial('light', '', [skin[0], `${skin[0]}00`]),
  ].join('');
}

/** `speech` is how far the mouth is open, from 0 to 1. */
export function drawCharacter(role: Role, seconds: number, speech: number): string {
  const look = LOOKS[role];
  const { cheek, jaw, chin } = look.face;
  // Each has a rhythm of their own, so that nobody sways or blinks in step.
  const time = seconds * (1 + 0.13 * ROLES.indexOf(role)) + 1.7 * ROLES.indexOf(role) + 1;
  const sway = `translate(${3 * Math.sin(0.7 * time)} ${1.5 * Math.sin(1.3 * time)}) rotate(${2.5 * Math.sin(0.9 * time)} 0 90)`;
  const isBlinking = time % 3.9 < BLINK_SECONDS;
  const jawLine = chin + 4 * speech;
  const half = `<ellipse cx="${look.face.eyes}" cy="-7" rx="28" ry="20" fill="url(#${role}-shade)" opacity=".6"/>
    <ellipse cx="38" cy="26" rx="24" ry="18" fill="url(#${role}-light)" opacity=".7"/>
    <path d="M${look.face.nose + 5} 33Q${look.face.mouth + 8} 44 ${look.face.mouth + 8} 58" fill="none"
      stroke="${look.skin[2]}" stroke-width="2.5" opacity=".35"/>
    ${drawEye(look, isBlinking)}`;
  return `<g stroke-linecap="round" stroke-linejoin="round">
    <g transform="${sway}" fill="url(#${role}-hair)">${look.hairBehind}</g>
    <path d="M-142 330L-132 190Q-126 140 -80 128L-32 110H32L80 128Q126 140 132 190L142 330Z" fill="url(#${role}-cloth)"/>
    <path d="M-98 206L-102 330M98 206L102 330" stroke="#000" stroke-width="3" opacity=".18"/>
    <path d="M-29 60L-34 116Q0 160 34 116L29 60Z" fill="${look.skin[1]}"/>
    <path d="M-29 60L-32 98Q0 130 32 98L29 60Z" fill="${look.skin[2]}" opacity=".75"/>
    ${look.outfit}
    <g transform="${sway}">
      ${mirrored(`<ellipse cx="${cheek + 1}" cy="10" rx="10" ry="19" fill="${look.skin[2]}"/>`)}
      <path d="M${-cheek} -10C${-cheek - 4} -118 ${cheek + 4} -118 ${cheek} -10C${cheek} 50 ${jaw} ${jawLine} 0 ${jawLine}
        C${-jaw} ${jawLine} ${-cheek} 50 ${-cheek} -10Z" fill="url(#${role}-skin)"/>
      ${mirrored(half)}${look.features}<g transform="${look.shapes.nose}">${drawNose(role, look)}</g>${drawMouth(look, speech)}
      <g fill="url(#${role}-hair)">${look.hairInFront}</g>
    </g></g>`;
}

function mirrored(drawing: string): string {
  return `${drawing}<g transform="scale(-1 1)">${drawing}</g>`;
}

function drawEye({ face, shapes, iris, hair }: Look, isBlinking: boolean): string {
  const open = `<path d="M-14 1Q0 -14 14 0Q0 11 -14 1Z" fill="#f6f0ea"/>
    <circle cy="-1" r="6.4" fill="${iris}"/><circle cy="-1" r="3.2" fill="#0d0908"/>
    <circle cx="2" cy="-3" r="1.4" fill="#fff"/>
    <path d="M-14 1Q0 -14 15 0" fill="none" stroke="#24140f" stroke-width="2.6"/>`;
  const shut = '<path d="M-14 1Q0 7 15 0" fill="none" stroke="#24140f" stroke-width="2.6"/>';
  return `<g transform="translate(${face.eyes} -4)"><g transform="${shapes.eye}">${isBlinking ? shut : open}</g>
    <path d="${shapes.brow}" fill="none" stroke="${hair[1]}" stroke-width="${face.brow}"/></g>`;
}

function drawNose(role: Role, { face: { nose }, skin }: Look): string {
  return `<ellipse cx="9" cy="16" rx="9" ry="24" fill="url(#${role}-shade)" opacity=".6"/>
    <ellipse cy="35" rx="${nose + 7}" ry="9" fill="url(#${role}-shade)"/>
    <ellipse cx="-1" cy="16" rx="8" ry="22" fill="url(#${role}-light)"/>
    ${mirrored(`<path d="M${nose - 2} 23Q${nose + 4} 33 ${nose - 5} 34" fill="none" stroke="${skin[2]}" stroke-width="2"/>
      <ellipse cx="${nose / 2}" cy="33" rx="3.6" ry="2" fill="#3a1d14" opacity=".7"/>`)}`;
}

function drawMouth({ face, shapes, lips }: Look, speech: number): string {
  const width = face.mouth * (1 - 0.16 * speech);
  const [top, bottom] = [7 - 7 * speech, 8 + 26 * speech];
  const opening = `M${-width} 0Q0 ${top} ${width} 0Q0 ${bottom} ${-width} 0Z`;
  return `<g transform="translate(0 56) ${shapes.mouth}">
    <path d="M${-width - 1} 0Q-9 ${top / 2 - 8} 0 ${top / 2 - 5}Q9 ${top / 2 - 8} ${width + 1} 0
      Q0 ${bottom + 17} ${-width - 1} 0Z" fill="${lips}"/>
    <path d="${opening}" fill="#33090f" stroke="#4a161a" stroke-width="1.4"/>
    <path d="M${-0.7 * width} 1.5Q0 ${top - 1} ${0.7 * width} 1.5Q0 ${top + 8} ${-0.7 * width} 1.5Z" fill="#f7f2ea"
      opacity="${Math.min(1, 3 * speech)}"/></g>`;
}
