import fc from 'fast-check';
import { expect, test } from 'vitest';
import { minimumCut, type GridGraph } from './grid-cut.ts';

function graphs(shapes: number[][]) {
  return fc.constantFrom(...shapes).chain(([width, height, depth]) => {
    const sized = (length: number) => ({ minLength: length, maxLength: length });
    const count = width * height * depth;
    const terminal = fc.oneof(fc.constant(0), fc.integer({ min: -20, max: 20 }));
    return fc
      .tuple(fc.array(terminal, sized(count)), fc.int32Array({ ...sized(3 * count), min: 0, max: 9 }))
      .map(([terminals, links]): GridGraph => ({ width, height, depth, terminals: Int32Array.from(terminals), links }));
  });
}

function costOf({ width, height, depth, terminals, links }: GridGraph, sideOf: (voxel: number) => number) {
  let cost = 0;
  terminals.forEach((terminal, voxel) => {
    cost += Math.max(0, sideOf(voxel) ? -terminal : terminal);
    const places = [voxel % width, Math.floor(voxel / width) % height, Math.floor(voxel / width / height)];
    [1, width, width * height].forEach((step, axis) => {
      const isInside = places[axis] + 1 < [width, height, depth][axis];
      if (isInside && sideOf(voxel) !== sideOf(voxel + step)) cost += links[3 * voxel + axis];
    });
  });
  return cost;
}

test('no way of parting a small volume is cheaper, nor as cheap with fewer on the source side', () => {
  const shapes = [
    [1, 1, 1],
    [7, 1, 1],
    [1, 3, 3],
    [3, 3, 1],
    [2, 2, 2],
    [3, 2, 2],
  ];
  const isCheapest = (graph: GridGraph) => {
    const { flow, sides } = minimumCut(graph);
    const costs = Array.from({ length: 2 ** sides.length }, (_, bits) => costOf(graph, (voxel) => (bits >> voxel) & 1));
    expect(flow).toBe(Math.min(...costs));
    expect(sides.reduce((bits, side, voxel) => bits | (side << voxel), 0)).toBe(costs.indexOf(flow));
  };
  fc.assert(fc.property(graphs(shapes), isCheapest), { numRuns: 80 });
});

test('in a larger volume the flow equals the cost of the cut, which proves both the best', () => {
  const isTight = (graph: GridGraph) => {
    const { flow, sides } = minimumCut(graph);
    expect(costOf(graph, (voxel) => sides[voxel])).toBe(flow);
  };
  fc.assert(
    fc.property(
      graphs([
        [9, 8, 7],
        [25, 20, 1],
        [5, 5, 20],
      ]),
      isTight,
    ),
    { numRuns: 150 },
  );
});
