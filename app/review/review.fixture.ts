import { findPeople } from '../analysers/links/find-people.ts';
import { applyChanges, contentsOf, timelineOf } from '../annotation/contents.ts';
import { unit } from '../learning/vectors.ts';
import { followInPeople } from './people-track.ts';
import { Reviewer } from './reviewer.ts';

const DIMENSIONS = 48;
const ROLES = ['voices', 'faces'];

function noise(seed) {
  let state = seed + 1;
  return () => (state = (state * 48271) % 2147483647) / 2147483647 - 0.5;
}

/** A track of turns, each [person, label number], four seconds long and six apart. `common` is what all embeddings share. */
export function foundTurns(role, turns, { common = 0, seed = 1 } = {}) {
  const random = noise(seed);
  const segments = turns.map(([person, number], n) => {
    const embedding = unit(
      Float32Array.from({ length: DIMENSIONS }, (_, at) => Number(at === person) + common + 0.2 * random()),
    );
    const view = { time: n * 6e6, x: 0.4, y: 0.2, width: 0.2, height: 0.2 };
    const label = `${role.slice(0, -1)}-${number}`;
    const seen = role === 'faces' ? { view, boxes: [view] } : {};
    return { begin: n * 6e6, end: n * 6e6 + 4e6, label, confidence: 0.9, embedding, ...seen };
  });
  return {
    name: role,
    role,
    origin: { by: 'analyser', analyser: role, engine: 'test', models: [], settings: {} },
    segments,
  };
}

export function firstPass(voiceTurns, faceTurns, seed) {
  const [voices, faces] = [
    foundTurns('voices', voiceTurns, { seed }),
    foundTurns('faces', faceTurns, { seed: seed + 1 }),
  ];
  return [voices, faces, findPeople({ voices: voices.segments, faces: faces.segments, costumes: [] })];
}

/** The contents of found voices and faces, and their reviewer. A track's id is its place in ROLES. */
export function reviewing(found, { peaks = null, hasEvidence = true } = {}) {
  let id = 10;
  const tracks = found.map(({ role, origin }) => ({
    id: ROLES.indexOf(role),
    name: role,
    role,
    origin,
    position: 0,
    layout: 'lanes',
  }));
  const segments = found.flatMap((each, n) =>
    each.segments.map((segment) => ({
      boxes: null,
      view: null,
      ...segment,
      id: id++,
      trackId: tracks[n].id,
      checked: false,
      note: '',
    })),
  );
  const labels = [...Map.groupBy(segments, ({ label }) => label)].map(([text, [{ trackId }]]) => ({
    id: id++,
    trackId,
    text,
    colour: 0,
    key: null,
    personId: null,
  }));
  const evidence = tracks.map((track) => {
    const own = segments.filter(({ trackId }) => trackId === track.id);
    return {
      trackId: track.id,
      found: own,
      dimensions: DIMENSIONS,
      vectors: Float32Array.from(own.flatMap(({ embedding }) => [...embedding])),
    };
  });
  return {
    contents: contentsOf({ tracks, labels, segments, pieces: [], links: [], people: [] }),
    reviewer: new Reviewer(hasEvidence ? evidence : [], peaks),
  };
}

/** An edit's changes with those that follow from them, as the window sends them. */
export function followed(contents, changes) {
  return [...changes, ...followInPeople(applyChanges(contents, changes), changes)];
}

export function segmentsIn(contents, role = 'voices') {
  return timelineOf(contents, contents.tracks.find(({ name }) => name === role).id).segments;
}
