import { expect, test } from 'vitest';
import { contents } from './tracks.fixture.ts';
import { transcriber } from './transcriber.ts';

const NEWS = `<?xml version="1.0"?><!DOCTYPE Trans SYSTEM "trans-14.dtd">
<Trans audio_filename="news"><Topics><Topic id="t" desc="Rain"/></Topics>
<Speakers><Speaker id="s1" name="Ana"/><Speaker id="s2" name="Ana"/></Speakers>
<Episode><Section type="report" topic="t" startTime="0" endTime="6">
<Turn startTime="0" endTime="1"><Sync time="0"/><Background time="0" type="music" level="high"/></Turn>
<Turn speaker="s1" startTime="1" endTime="4"><Sync time="1"/>
Rain &amp; wind <Event desc="cough"/><Background time="2" type="music" level="off"/><Sync time="3"/>today</Turn>
<Turn speaker="s1 s2" startTime="4" endTime="6"><Sync time="4"/><Who nb="1"/>So<Who nb="2"/>No<Comment desc="far"/></Turn>
</Section></Episode></Trans>`;

test('speakers, words, sections and background each become a track', () => {
  const [{ tracks, media }] = transcriber.read(NEWS, 'x.trs').recordings;
  expect(media).toEqual({ path: 'news' });
  expect(contents(tracks)).toEqual([
    ['voices', ['1000000 4000000 Ana', '4000000 6000000 Ana', '4000000 6000000 Ana (s2)']],
    [
      'transcript',
      ['1000000 3000000 Rain & wind [cough]', '3000000 4000000 today', '4000000 6000000 Ana: So Ana (s2): No {far}'],
    ],
    ['sections', ['0 6000000 report: Rain']],
    ['background', ['0 2000000 music']],
  ]);
});

test('a bad time names its line', () => {
  expect(() => transcriber.read(NEWS.replace('endTime="4"', 'endTime="soon"'), 'x.trs')).toThrow(
    'x.trs, line 6: "soon" is not a time',
  );
});
