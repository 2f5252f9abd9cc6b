/** A copy of the sample's first shots, made by the `ffmpeg` command from a lossless master. */
export interface Copy {
  readonly name: string;
  /** The arguments of each run, between the master and the output. Several outputs are joined end to end. */
  readonly runs: readonly string[];
  /** A further run on that output: its arguments before the input, and after. MASTER stands for the master. */
  readonly rewrap?: readonly [before: string, after: string];
  /** Which sound holds the speech, from 1. */
  readonly sound?: number;
  /** Seconds that come before the sample, and are taken off every time found. */
  readonly lead?: number;
}

/** Six shots, four faces and three voices. */
export const SECONDS = 24.8;

const H264 = '-c:v libx264 -preset veryfast -crf 18 -g 50';
const AAC = '-c:a aac -b:a 96k';
const USUAL = `${H264} ${AAC}`;
const MPEG2 = '-c:v mpeg2video -q:v 3 -bf 2 -c:a mp2';
const VBR = '-c:a libmp3lame -q:a 5';

const copy = (name: string, ...runs: string[]): Copy => ({ name, runs });
const turned = (degrees: number, filter: string): Copy => ({
  ...copy(`rotated ${degrees}.mp4`, `-vf ${filter} ${USUAL}`),
  rewrap: ['', `-c copy -metadata:s:v rotate=${degrees}`],
});

export const CLEAN: Copy = copy('clean.mp4', USUAL);

export const COPIES: readonly Copy[] = [
  copy('late start.ts', `${USUAL} -output_ts_offset 3600`),
  // The sound encoder's lead-in, which a transport stream cannot hide, here lasts longer than a frame.
  { ...copy('22 kHz.ts', `${USUAL} -ar 22050`), lead: 1024 / 22_050 },
  // The 33 bits of a transport stream's clock run out ten seconds in.
  copy('clock wraps.ts', `${USUAL} -output_ts_offset 95432`),
  copy('late sound.mp4', `-af atrim=start=0.4 ${USUAL}`),
  copy('late sound.mkv', `-af atrim=start=0.4 ${H264} -c:a flac`),
  // Cut between key frames without encoding, so that an edit list hides the three seconds before.
  {
    ...copy('edit list.mp4', `-vf tpad=start=75:color=white -af adelay=3000 ${USUAL} -sc_threshold 0`),
    rewrap: ['-ss 3', '-c copy'],
  },
  ...['mp4', 'mkv', 'ts'].map((extension) =>
    copy(
      `gap.${extension}`,
      `-vf select=not(between(t\\,6.52\\,6.7)) -af asetnsamples=1024,aselect=not(between(t\\,6.55\\,6.9)) -fps_mode passthrough ${USUAL}`,
    ),
  ),
  ...['mp4', 'webm'].map((extension) =>
    copy(
      `variable rate.${extension}`,
      `-vf select=not(mod(n\\,3))+lt(mod(t\\,6)\\,1.2)+between(t\\,2.6\\,2.8)+between(t\\,15.5\\,15.7) -fps_mode passthrough ${extension === 'mp4' ? USUAL : '-c:v libvpx-vp9 -deadline realtime -cpu-used 8 -b:v 1M -c:a libopus'}`,
    ),
  ),
  copy('film rate.mp4', `-vf fps=24000/1001 ${USUAL}`),
  {
    ...copy(
      'film rate, an hour in.mp4',
      `-vf fps=24000/1001,scale=320:180,tpad=start=86400 -af aresample=16000,adelay=3603600 -c:v libx264 -preset ultrafast -crf 18 -c:a aac`,
    ),
    lead: 3603.6,
  },
  turned(90, 'transpose=clock'),
  turned(180, 'hflip,vflip'),
  turned(270, 'transpose=cclock'),
  {
    ...copy('rotated 10-bit narrow.mov', `-vf scale=480:360,transpose=clock -pix_fmt yuv420p10le ${USUAL}`),
    rewrap: ['', '-c copy -metadata:s:v rotate=90'],
  },
  {
    ...copy('rotated narrow.mp4', `-vf scale=480:360,transpose=clock ${USUAL}`),
    rewrap: ['', '-c copy -metadata:s:v rotate=90'],
  },
  copy('wide pixels.mp4', `-vf scale=360:360 ${USUAL}`),
  copy('wide pixels.mpg', `-vf scale=720:576 ${MPEG2} -f vob`),
  copy('interlaced.ts', `-vf scale=720:576,framerate=50,interlace -flags +ildct+ilme ${MPEG2}`),
  copy('interlaced.mp4', `-vf framerate=50,interlace -flags +ildct+ilme ${USUAL}`),
  copy(
    '10-bit HEVC.mp4',
    `-pix_fmt yuv420p10le -c:v libx265 -preset ultrafast -crf 18 -x265-params log-level=none ${AAC}`,
  ),
  {
    ...copy(
      'size changes.mkv',
      `-an -frames:v 250 ${H264} -bf 0 -f h264`,
      `-an -vf trim=start_frame=250,setpts=PTS-STARTPTS,scale=320:240,setsar=1 ${H264} -bf 0 -f h264`,
    ),
    rewrap: ['-r 25', '-i MASTER -map 0:v -map 1:a -c copy'],
  },
  {
    ...copy(
      'size changes.ts',
      `-an -frames:v 250 ${H264} -bf 0 -f h264`,
      `-an -vf trim=start_frame=250,setpts=PTS-STARTPTS,scale=960:540 ${H264} -bf 0 -f h264`,
    ),
    rewrap: ['-r 25', `-i MASTER -map 0:v -map 1:a -c copy ${AAC}`],
  },
  copy('variable bit rate.mp3', `-vn ${VBR}`),
  copy('cover art.mp3', `-map 0:a -map 0:v -vf select=eq(n\\,0) -c:v mjpeg -disposition:v attached_pic ${VBR}`),
  copy('telephone.wav', '-ar 8000 -c:a pcm_mulaw'),
  copy('float.wav', '-ar 96000 -ac 2 -c:a pcm_f32le'),
  copy('surround.mkv', `-af pan=5.1|FC=c0 ${H264} -c:a ac3`),
  copy('surround.m4a', `-vn -af pan=5.1|FC=c0 -c:a aac`),
  { ...copy('two sounds.mp4', `-map 0:v -map 0:a -map 0:a -filter:a:0 areverse ${USUAL}`), sound: 2 },
  copy('quiet.flac', '-vn -af volume=-50dB -sample_fmt s32'),
  copy('quiet.wav', '-af volume=-40dB'),
];
