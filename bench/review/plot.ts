/** The share of the removable confusion that is left after each action, from none. */
export type Curve = readonly number[];

export interface Panel {
  readonly title: string;
  readonly queue: Curve;
  readonly byHand: Curve;
}

const ACTIONS = 30;
const ROWS = 10;
const PANEL = { width: 300, height: 200, margin: 50 };

function leftAfter(curve: Curve, actions: number): number {
  return Math.max(0, Math.min(1, curve[Math.min(actions, curve.length - 1)]));
}

export function textPlot({ title, queue, byHand }: Panel): string {
  const rows = Array.from({ length: ROWS + 1 }, (_, down) => {
    const marks = Array.from({ length: ACTIONS + 1 }, (_mark, actions) => {
      const [ours, theirs] = [queue, byHand].map((each) => Math.round(ROWS * leftAfter(each, actions)) === ROWS - down);
      return ours && theirs ? '*' : ours ? 'q' : theirs ? 'h' : ' ';
    });
    return `${String(100 - (100 * down) / ROWS).padStart(4)}% |${marks.join(' ')}`;
  });
  const ticks = Array.from({ length: ACTIONS / 5 + 1 }, (_, n) => String(5 * n).padEnd(10));
  return [
    `${title}: confusion left (q: queue, h: by hand, *: both)`,
    ...rows,
    `       ${ticks.join('').trim()} actions`,
  ].join('\n');
}

export function svgPlot(panels: readonly Panel[]): string {
  const { width, height, margin } = PANEL;
  const line = (curve: Curve, colour: string): string => {
    const points = Array.from(
      { length: ACTIONS + 1 },
      (_, n) => `${(n * width) / ACTIONS},${height * (1 - leftAfter(curve, n))}`,
    );
    return `<polyline points="${points.join(' ')}" fill="none" stroke="${colour}" stroke-width="2"/>`;
  };
  const drawn = panels.map(
    ({ title, queue, byHand }, n) => `<g transform="translate(${margin + n * (width + margin)} ${margin})">
<text y="-12" font-weight="bold">${title}</text>
<text x="${width}" y="14" text-anchor="end" fill="#0072b2">queue with propagation</text>
<text x="${width}" y="30" text-anchor="end" fill="#d55e00">merge, then relabel</text>
<path d="M0 0V${height}H${width}" fill="none" stroke="#444"/>
<path d="M0 ${0.9 * height}H${width}" stroke="#999" stroke-dasharray="3"/>
<g text-anchor="end"><text x="-4" y="4">100%</text><text x="-4" y="${0.9 * height + 4}">10%</text></g>
<g text-anchor="middle" transform="translate(0 ${height + 16})"><text>0</text><text x="${width}">${ACTIONS}</text>
<text x="${width / 2}">confusion left, against actions</text></g>
${line(byHand, '#d55e00')}${line(queue, '#0072b2')}</g>`,
  );
  const size = `width="${margin + panels.length * (width + margin)}" height="${height + 2 * margin}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="12">
<rect width="100%" height="100%" fill="white"/>${drawn.join('\n')}</svg>\n`;
}
