import type { Role } from './show.ts';

/** Drawings are SVG, centred on the bridge of the nose. A face is about 140 units wide. */
export interface Look {
  /** Lit, plain and shaded. */
  readonly skin: readonly [string, string, string];
  readonly hair: readonly [string, string];
  readonly cloth: readonly [string, string];
  /** The panel behind, at its centre and its edge. */
  readonly backdrop: readonly [string, string];
  readonly iris: string;
  readonly lips: string;
  /** Half widths, but for the height of the chin and the thickness of a brow. */
  readonly face: { cheek: number; jaw: number; chin: number; eyes: number; nose: number; mouth: number; brow: number };
  /** Transforms that set a face apart, and the path of the right brow. */
  readonly shapes: { eye: string; nose: string; mouth: string; brow: string };
  readonly hairBehind: string;
  readonly hairInFront: string;
  /** Drawn over the skin and under the mouth. */
  readonly features: string;
  readonly outfit: string;
}

function curls(radius: number, from: number, to: number, count: number, size: number): string {
  return Array.from({ length: count }, (_, index) => {
    const angle = ((from + ((to - from) * index) / (count - 1)) * Math.PI) / 180;
    return `<circle cx="${radius * Math.cos(angle)}" cy="${-22 - radius * Math.sin(angle)}" r="${size}"/>`;
  }).join('');
}

export const LOOKS: Readonly<Record<Role, Look>> = {
  host: {
    skin: ['#b97f58', '#96603f', '#653b26'],
    hair: ['#35232a', '#150e14'],
    cloth: ['#f7c648', '#cf8f1c'],
    backdrop: ['#8a5cd0', '#352268'],
    iris: '#3a2012',
    lips: '#8c2f3c',
    face: { cheek: 68, jaw: 44, chin: 92, eyes: 33, nose: 17, mouth: 27, brow: 4 },
    shapes: {
      eye: 'scale(1.2 1.4) rotate(-6)',
      nose: 'scale(1.25 .85)',
      mouth: 'scale(1.15 1.2)',
      brow: 'M-14 -24Q8 -41 21 -22',
    },
    hairBehind: `<circle cy="-22" r="90"/>${curls(84, -32, 212, 15, 24)}`,
    hairInFront: curls(69, 12, 168, 11, 17),
    features: `<g fill="none" stroke="#ffd977" stroke-width="3.5">
      <circle cx="-72" cy="42" r="12"/><circle cx="72" cy="42" r="12"/></g>`,
    outfit: `<path d="M-36 116Q0 160 36 116L20 300H-20Z" fill="#fdf6e6"/>
      <path d="M-36 110L-68 150L-48 166L-60 182L-6 290ZM36 110L68 150L48 166L60 182L6 290Z" fill="#dda228"/>`,
  },
  red: {
    skin: ['#fbd9c0', '#eab595', '#bd8064'],
    hair: ['#a85a2a', '#63301a'],
    cloth: ['#dd4040', '#96202c'],
    backdrop: ['#3d9aa6', '#143f55'],
    iris: '#3f7396',
    lips: '#c4756a',
    face: { cheek: 69, jaw: 60, chin: 102, eyes: 27, nose: 14, mouth: 23, brow: 7 },
    shapes: { eye: 'scale(.95 .9)', nose: 'scale(1 1.05)', mouth: 'scale(1)', brow: 'M-16 -13Q4 -19 20 -14' },
    hairBehind: '<path d="M-72 0Q-86 -104 0 -106Q86 -104 72 0Z"/>',
    hairInFront:
      '<path d="M-70 -8Q-84 -84 -40 -102Q10 -132 62 -104Q82 -70 70 -8Q62 -40 54 -62Q0 -50 -48 -68Q-62 -44 -70 -8Z"/>',
    features: `<path d="M-69 8Q-72 104 0 112Q72 104 69 8Q60 52 36 52Q24 36 0 41Q-24 36 -36 52Q-60 52 -69 8Z"
      fill="url(#red-hair)" opacity=".85"/><ellipse cy="61" rx="27" ry="13" fill="#e2a988"/>`,
    outfit: `<path d="M-33 108L-46 126L-22 152L0 138L22 152L46 126L33 108L0 136Z" fill="#f4efe9"/>
      <path d="M-93 196H93M-94 222H94" stroke="#8c1c28" stroke-width="9" opacity=".55"/>`,
  },
  blue: {
    skin: ['#fbe0bd', '#eec394', '#c28f62'],
    hair: ['#30344c', '#0e0f1b'],
    cloth: ['#3f86ec', '#1d479e'],
    backdrop: ['#e2809a', '#6e2a5e'],
    iris: '#2c1a12',
    lips: '#cf5560',
    face: { cheek: 71, jaw: 42, chin: 90, eyes: 31, nose: 10, mouth: 21, brow: 3.5 },
    shapes: { eye: 'scale(1 1.1)', nose: 'scale(1 1.05)', mouth: 'scale(1 1.1)', brow: 'M-14 -20Q2 -28 18 -19' },
    hairBehind: '<path d="M-84 92Q-108 -104 0 -108Q108 -104 84 92Q0 108 -84 92Z"/>',
    hairInFront:
      '<path d="M-74 30Q-90 -100 0 -102Q90 -100 74 30Q68 -10 58 -42Q10 -40 -22 -70Q-36 -46 -58 -38Q-68 -10 -74 30Z"/>',
    features: `<g fill="#f08a80" opacity=".3"><circle cx="-42" cy="28" r="15"/><circle cx="42" cy="28" r="15"/></g>`,
    outfit: `<path d="M-38 116Q0 162 38 116" fill="none" stroke="#173a85" stroke-width="7"/>
      <path d="M-44 122Q0 204 44 122" fill="none" stroke="#f3f6ff" stroke-width="8" stroke-dasharray="0 11"/>`,
  },
  green: {
    skin: ['#e5b48c', '#cc9468', '#96623f'],
    hair: ['#eceef2', '#9da3b0'],
    cloth: ['#35a86c', '#176240'],
    backdrop: ['#e69a52', '#7c3a2c'],
    iris: '#2f3018',
    lips: '#94483e',
    face: { cheek: 63, jaw: 48, chin: 100, eyes: 27, nose: 16, mouth: 24, brow: 6 },
    shapes: {
      eye: 'scale(.95 1.15) rotate(6)',
      nose: 'scale(1.1)',
      mouth: 'scale(1.1 .9)',
      brow: 'M-15 -29Q2 -34 19 -25',
    },
    hairBehind: '<path d="M-66 8Q-88 -50 -52 -76H52Q88 -50 66 8Z"/>',
    hairInFront: '<path d="M-64 -4Q-74 -50 -48 -76Q-58 -40 -64 -4ZM64 -4Q74 -50 48 -76Q58 -40 64 -4Z"/>',
    features: `<g fill="none" stroke="#96623f" stroke-width="1.6" opacity=".6">
      <path d="M-30 -54Q0 -61 30 -54M-34 -44Q0 -51 34 -44"/></g>
      <g fill="none" stroke="#6b4a34" stroke-width="2"><circle cx="-27" cy="-4" r="21"/><circle cx="27" cy="-4" r="21"/>
      <path d="M-6 -7Q0 -12 6 -7M-48 -7L-63 -11M48 -7L63 -11"/></g>
      <path d="M-29 56Q-20 36 0 42Q20 36 29 56Q12 50 0 50Q-12 50 -29 56Z" fill="#dfe1e6"/>`,
    outfit: `<path d="M-36 112L0 128L36 112L0 214Z" fill="#e9efe4"/>
      <path d="M0 138L-24 126V152ZM0 138L24 126V152Z" fill="#12452e"/><circle cy="138" r="6" fill="#12452e"/>
      <path d="M-38 114L0 216L38 114M0 216V300" fill="none" stroke="#14583a" stroke-width="6"/>`,
  },
};
