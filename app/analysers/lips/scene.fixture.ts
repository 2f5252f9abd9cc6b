import { unit } from '../../learning/vectors.ts';

/** Seconds that each letter of a script lasts, the last of them a pause. */
const TURN = 3;

/** How open a mouth is at a time: syllables of uneven length, different for each seed. */
export function syllables(seed) {
  return (time) =>
    0.5 + 0.5 * Math.sin(2 * Math.PI * (3.6 + 0.37 * seed) * time + 2.5 * Math.sin((2.3 + seed) * time) + seed);
}

/**
 * Faces side by side throughout. `speech` says who speaks each turn,
 * and `voices` what the engine called them.
 */
export function scene({
  speech,
  voices = speech.toLowerCase(),
  faces,
  mouthing = '',
  fps = 25,
  delay = 0,
  sound = 0,
  engine = 'neural',
}) {
  const seconds = speech.length * TURN;
  const speakerAt = (time) => (time % TURN < TURN - 0.6 ? speech[Math.floor(time / TURN)] : undefined);
  const loudness = (time) => (speakerAt(time) ? syllables(sound)(time) : 0);
  const envelope = Float32Array.from({ length: seconds * 100 }, (_, step) => loudness((step + 0.5) / 100 - delay));
  const people = [...faces];
  const readings = [];
  for (let frame = 0; frame + 1 < seconds * fps; frame++) {
    const [from, to] = [frame / fps, (frame + 1) / fps];
    people.forEach((person, place) => {
      const open = speakerAt(from) === person ? syllables(0) : mouthing.includes(person) ? syllables(3) : () => 0;
      readings.push(from, to, (place + 0.5) / people.length, 0.5, open(to) - open(from));
    });
  }
  const index = (role, segments, data, width) => ({
    trackId: 1,
    segments,
    signal: { data, width },
    replaces: { name: role, role, origin: { by: 'analyser', analyser: role, engine, models: [], settings: {} } },
  });
  const turns = [...speech].map((person, turn) => ({
    begin: turn * TURN * 1e6,
    end: (turn + 1) * TURN * 1e6 - 6e5,
    label: voices[turn],
    confidence: 0.9,
    embedding: unit(
      Float32Array.from({ length: 64 }, (_, at) => (at === person.charCodeAt(0) - 65 ? 1 : at === 26 + turn ? 0.5 : 0)),
    ),
  }));
  const seen = people.map((label, place) => ({
    begin: 0,
    end: seconds * 1e6,
    label,
    confidence: 1,
    boxes: [{ time: 0, x: place / people.length, y: 0, width: 1 / people.length, height: 1 }],
  }));
  return {
    voices: index('voices', turns, envelope, 1),
    faces: index('faces', seen, Float32Array.from(readings), 5),
    costumes: null,
  };
}
