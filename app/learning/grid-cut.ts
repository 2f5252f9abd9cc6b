/** A graph over a volume of voxels, in which each is linked to its six neighbours and to one of two terminals. */
export interface GridGraph {
  readonly width: number;
  readonly height: number;
  readonly depth: number;
  /** For each voxel, its capacity from the source, or if negative to the sink. */
  readonly terminals: Int32Array;
  /** Three for each voxel: the capacity, either way, to the next across, down and deep. Those that lead outside are ignored. */
  readonly links: Int32Array;
}

export interface Cut {
  /** The greatest flow, which is also what the cut costs. */
  readonly flow: number;
  /** 1 for the voxels on the source's side, which are as few as any cheapest cut allows. */
  readonly sides: Uint8Array;
}

/** A direction's opposite differs from it in the lowest bit. */
const DIRECTIONS = 6;
/** A voxel's residual capacities lie in one cache line: one for each direction, and then its terminal's. */
const SLOTS = 8;
/** What a parent may be besides a direction. */
const TERMINAL = 6;
const ORPHAN = 7;
const FREE = 0;
const SOURCE = 1;
const SINK = 2;
const UNROOTED = 0x3fffffff;

/** Boykov and Kolmogorov's two search trees. Neighbours are found by arithmetic, and only the trees' borders start active. */
export function minimumCut(graph: GridGraph): Cut {
  const forest = new Forest(graph);
  return { flow: forest.saturate(), sides: forest.sourceSide() };
}

/** First in, first out. It never holds more than its capacity, since no voxel waits twice. */
class Queue {
  readonly #items: Int32Array;
  #head = 0;
  #tail = 0;

  constructor(capacity: number) {
    this.#items = new Int32Array(capacity + 1);
  }

  get isEmpty(): boolean {
    return this.#head === this.#tail;
  }

  put(item: number): void {
    this.#items[this.#tail] = item;
    if (++this.#tail === this.#items.length) this.#tail = 0;
  }

  take(): number {
    const item = this.#items[this.#head];
    if (++this.#head === this.#items.length) this.#head = 0;
    return item;
  }
}

class Forest {
  /** An unlinked plane lies before the volume and another after it, so that every voxel has six neighbours. */
  readonly #margin: number;
  readonly #steps: Int32Array;
  readonly #residuals: Int32Array;
  readonly #trees: Uint8Array;
  readonly #parents: Uint8Array;
  readonly #isActive: Uint8Array;
  /** Each voxel's distance from its terminal, and the round in which that was last known to be true. */
  readonly #distances: Int32Array;
  readonly #rounds: Int32Array;
  readonly #active: Queue;
  readonly #orphans: Queue;
  #round = 0;
  #flow = 0;

  constructor(graph: GridGraph) {
    const { width, height, depth } = graph;
    const plane = width * height;
    const count = plane * (depth + 2);
    this.#margin = plane;
    this.#steps = Int32Array.of(1, -1, width, -width, plane, -plane);
    this.#residuals = new Int32Array(count * SLOTS);
    this.#trees = new Uint8Array(count);
    this.#parents = new Uint8Array(count).fill(TERMINAL);
    this.#isActive = new Uint8Array(count);
    this.#distances = new Int32Array(count);
    this.#rounds = new Int32Array(count);
    this.#active = new Queue(count);
    this.#orphans = new Queue(count);
    this.#link(graph);
    this.#plant();
  }

  saturate(): number {
    while (!this.#active.isEmpty) {
      const voxel = this.#active.take();
      for (let direction; this.#trees[voxel] !== FREE && (direction = this.#grow(voxel)) >= 0;) {
        this.#round++;
        if (this.#trees[voxel] === SOURCE) this.#augment(voxel, direction);
        else this.#augment(voxel + this.#steps[direction], direction ^ 1);
        while (!this.#orphans.isEmpty) this.#adopt(this.#orphans.take());
      }
      this.#isActive[voxel] = 0;
    }
    return this.#flow;
  }

  sourceSide(): Uint8Array {
    const sides = this.#trees.slice(this.#margin, -this.#margin);
    for (let voxel = 0; voxel < sides.length; voxel++) sides[voxel] &= SOURCE;
    return sides;
  }

  #link({ width, height, depth, terminals, links }: GridGraph): void {
    const residuals = this.#residuals;
    const plane = this.#margin;
    for (let layer = 0, voxel = 0; layer < depth; layer++) {
      for (let row = 0; row < height; row++) {
        for (let column = 0; column < width; column++, voxel++) {
          const at = (voxel + plane) * SLOTS;
          residuals[at + TERMINAL] = terminals[voxel];
          if (column + 1 < width) residuals[at] = residuals[at + SLOTS + 1] = links[3 * voxel];
          if (row + 1 < height) residuals[at + 2] = residuals[at + width * SLOTS + 3] = links[3 * voxel + 1];
          if (layer + 1 < depth) residuals[at + 4] = residuals[at + plane * SLOTS + 5] = links[3 * voxel + 2];
          this.#trees[voxel + plane] = terminals[voxel] > 0 ? SOURCE : terminals[voxel] < 0 ? SINK : FREE;
        }
      }
    }
  }

  /** Only the source's tree need reach all that it can, so the sink's starts at rest and grows where it is mended. */
  #plant(): void {
    const trees = this.#trees;
    for (let voxel = this.#margin; voxel < trees.length - this.#margin; voxel++) {
      if (trees[voxel] !== SOURCE) continue;
      for (let direction = 0; direction < DIRECTIONS; direction++) {
        if (trees[voxel + this.#steps[direction]] !== SOURCE) this.#activate(voxel);
      }
    }
  }

  #activate(voxel: number): void {
    if (this.#isActive[voxel]) return;
    this.#isActive[voxel] = 1;
    this.#active.put(voxel);
  }

  /** What may still pass between a parent and its child in a direction: outwards in the source's tree, inwards in the sink's. */
  #room(tree: number, parent: number, direction: number, child: number): number {
    return this.#residuals[tree === SOURCE ? parent * SLOTS + direction : child * SLOTS + (direction ^ 1)];
  }

  /** Takes in a voxel's free neighbours. Gives the direction in which it meets the other tree, or -1. */
  #grow(voxel: number): number {
    const trees = this.#trees;
    const distances = this.#distances;
    const rounds = this.#rounds;
    const tree = trees[voxel];
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      const next = voxel + this.#steps[direction];
      if (this.#room(tree, voxel, direction, next) === 0) continue;
      if (trees[next] === FREE) {
        trees[next] = tree;
        this.#activate(next);
      } else if (trees[next] !== tree) {
        return direction;
      } else if (rounds[next] > rounds[voxel] || distances[next] <= distances[voxel]) {
        continue;
      }
      this.#parents[next] = direction ^ 1;
      rounds[next] = rounds[voxel];
      distances[next] = distances[voxel] + 1;
    }
    return -1;
  }

  /** Sends all that it can from the source through `last`, the last voxel of its tree, and on in a direction to the sink. */
  #augment(last: number, direction: number): void {
    const first = last + this.#steps[direction];
    const bridge = this.#residuals[last * SLOTS + direction];
    const amount = Math.min(bridge, this.#narrowest(SOURCE, last), this.#narrowest(SINK, first));
    this.#residuals[last * SLOTS + direction] -= amount;
    this.#residuals[first * SLOTS + (direction ^ 1)] += amount;
    this.#send(SOURCE, last, amount);
    this.#send(SINK, first, amount);
    this.#flow += amount;
  }

  #narrowest(tree: number, leaf: number): number {
    let least = 0x7fffffff;
    let voxel = leaf;
    for (let up; (up = this.#parents[voxel]) !== TERMINAL; voxel += this.#steps[up]) {
      least = Math.min(least, this.#room(tree, voxel + this.#steps[up], up ^ 1, voxel));
    }
    return Math.min(least, Math.abs(this.#residuals[voxel * SLOTS + TERMINAL]));
  }

  #send(tree: number, leaf: number, amount: number): void {
    const residuals = this.#residuals;
    const outwards = tree === SOURCE ? amount : -amount;
    let voxel = leaf;
    for (let up; (up = this.#parents[voxel]) !== TERMINAL; voxel += this.#steps[up]) {
      const toChild = (residuals[(voxel + this.#steps[up]) * SLOTS + (up ^ 1)] -= outwards);
      const toParent = (residuals[voxel * SLOTS + up] += outwards);
      if ((tree === SOURCE ? toChild : toParent) === 0) this.#orphan(voxel);
    }
    if ((residuals[voxel * SLOTS + TERMINAL] -= outwards) === 0) this.#orphan(voxel);
  }

  #orphan(voxel: number): void {
    this.#parents[voxel] = ORPHAN;
    this.#orphans.put(voxel);
  }

  /** Gives an orphan the neighbour that is nearest to its terminal as a parent, or else frees it. */
  #adopt(orphan: number): void {
    const tree = this.#trees[orphan];
    let nearest = UNROOTED;
    let parent = ORPHAN;
    for (let direction = 0; direction < DIRECTIONS && nearest > 0; direction++) {
      const next = orphan + this.#steps[direction];
      if (this.#trees[next] !== tree || this.#room(tree, next, direction ^ 1, orphan) === 0) continue;
      const distance = this.#distanceOf(next);
      if (distance >= nearest) continue;
      nearest = distance;
      parent = direction;
    }
    if (nearest === UNROOTED) return this.#free(orphan);
    this.#parents[orphan] = parent;
    this.#distances[orphan] = nearest + 1;
    this.#rounds[orphan] = this.#round;
  }

  #distanceOf(start: number): number {
    const parents = this.#parents;
    const rounds = this.#rounds;
    let distance = 0;
    let voxel = start;
    for (; rounds[voxel] !== this.#round && parents[voxel] < TERMINAL; distance++) voxel += this.#steps[parents[voxel]];
    if (parents[voxel] === ORPHAN) return UNROOTED;
    if (parents[voxel] !== TERMINAL) distance += this.#distances[voxel];
    for (let passed = start, left = distance; passed !== voxel; passed += this.#steps[parents[passed]]) {
      rounds[passed] = this.#round;
      this.#distances[passed] = left--;
    }
    if (parents[voxel] === TERMINAL) rounds[voxel] = this.#round;
    return distance;
  }

  #free(orphan: number): void {
    const tree = this.#trees[orphan];
    this.#trees[orphan] = FREE;
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      const next = orphan + this.#steps[direction];
      if (this.#trees[next] !== tree) continue;
      if (this.#room(tree, next, direction ^ 1, orphan) > 0) this.#activate(next);
      if (this.#parents[next] === (direction ^ 1)) this.#orphan(next);
    }
  }
}
