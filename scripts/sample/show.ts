/** Left to right on the stage. Green never speaks. */
export const ROLES = ['host', 'red', 'blue', 'green'] as const;
export type Role = (typeof ROLES)[number];
export type Speaker = Exclude<Role, 'green'>;

/** Paths in the hub's rhasspy/piper-voices. */
export const VOICES: Readonly<Record<Speaker, string>> = {
  host: 'en/en_GB/cori/high/en_GB-cori-high',
  red: 'en/en_US/john/medium/en_US-john-medium',
  blue: 'en/en_US/ljspeech/medium/en_US-ljspeech-medium',
};

export interface Line {
  readonly speaker: Speaker;
  readonly text: string;
  /** Who is seen from this line on. Without it, the shot goes on. */
  readonly cutTo?: readonly Role[];
  /** Who wins a point as the line begins. */
  readonly point?: Role;
}

export const LINES: readonly Line[] = [
  { speaker: 'host', text: 'Good evening, and welcome to the quiz.', cutTo: ROLES },
  { speaker: 'host', text: 'Here is your first question.', cutTo: ['host'] },
  { speaker: 'host', text: 'Which planet is the largest in the solar system?' },
  { speaker: 'red', text: 'I am fairly sure that the answer is Jupiter.', cutTo: ['red'] },
  { speaker: 'red', text: 'I looked at it through a telescope only last week.' },
  { speaker: 'host', text: 'Jupiter is right, and that is one point to red.', cutTo: ['host', 'red'], point: 'red' },
  { speaker: 'host', text: 'Now, how many strings does a violin have?', cutTo: ['host'] },
  { speaker: 'blue', text: 'A violin has four strings, and so does a cello.', cutTo: ['blue'] },
  { speaker: 'blue', text: 'I played in the school orchestra for many years.' },
  { speaker: 'host', text: 'Quite right. Green is keeping very quiet tonight.', cutTo: ['green'], point: 'blue' },
  { speaker: 'host', text: 'Last question. What is the capital of Australia?', cutTo: ['host'] },
  { speaker: 'red', text: 'That must be Sydney, with the famous opera house.', cutTo: ['red', 'blue'] },
  { speaker: 'blue', text: 'No, everybody says that, but it is really Canberra.' },
  { speaker: 'blue', text: 'They built a whole new city to settle the argument.', cutTo: ['blue', 'green'] },
  { speaker: 'red', text: 'Well, I should have spent more time looking at maps.', cutTo: ['red'] },
  { speaker: 'blue', text: 'Thank you, I have had a wonderful evening.', cutTo: ['blue'], point: 'blue' },
  { speaker: 'host', text: 'Blue is our winner. Thank you for watching, and good night.', cutTo: ROLES },
];
