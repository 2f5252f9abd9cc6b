import { analysedSound } from '#app/annotation/analysed-sound.ts';
import type { LibraryEntry, Listening } from '#app/api.ts';
import { messageOf } from '#app/failure.ts';
import { listen, request } from '../bridge.ts';
import { useWorkspace, type Workspace } from '../editing/workspace.ts';
import { mediaElement, routeChannel } from './media-element.ts';
import { usePlayer } from './player-state.ts';
import { pause, setSource, startTransport } from './transport.ts';

/** Rises with each change of media or stream, so that a late answer about the last one is dropped. */
let generation = 0;
let playsProxy = false;
/** Whether the file has been asked for again since the user chose it. */
let isReloaded = false;

export function startPlayer(): void {
  startTransport();
  mediaElement().player.on('error', () => {
    const { listening } = usePlayer.getState();
    // The copy being played may have left the cache.
    if (listening && !isReloaded && mediaElement().player.error()?.code !== MediaError.MEDIA_ERR_DECODE) {
      isReloaded = true;
      return prepare(listening, false);
    }
    // Chromium stops for good at a damaged frame, which FFmpeg decodes past.
    if (listening && !playsProxy) return prepare(listening, true);
    pause();
    if (listening)
      usePlayer.setState({ status: { is: 'failed', reason: 'The player could not read this recording.' } });
  });
  useWorkspace.subscribe((state, before) => {
    if (state.contents.tracks === before.contents.tracks || state.recording?.id !== before.recording?.id) return;
    const [{ listening }, stream] = [usePlayer.getState(), soundOf(state)];
    if (listening && stream !== soundOf(before)) listenTo({ ...listening, stream, channel: null });
  });
  listen('preparing', ({ recordingId, share }) => {
    const { listening, status } = usePlayer.getState();
    if (status.is === 'loading' && recordingId === listening?.recordingId) {
      usePlayer.setState({ status: { is: 'loading', share } });
    }
  });
}

/** The stream that the voices were found in is the one to hear them in. */
function soundOf({ recording, contents }: Workspace): number {
  return recording?.media ? analysedSound(recording.media, contents.tracks) : 0;
}

export function loadMedia(recording: LibraryEntry | null): void {
  pause();
  generation++;
  setSource(null);

  usePlayer.setState({ status: { is: 'empty' }, listening: null, frames: null, peaks: null });
  if (!recording?.media || recording.missing) return;

  const { id, media } = recording;
  listenTo({ recordingId: id, stream: soundOf(useWorkspace.getState()), channel: null }, media.sounds.length > 0);
  if (!media.picture) return;
  const isCurrent = (): boolean => usePlayer.getState().listening?.recordingId === id;
  request('frameTimes', id).then((frames) => isCurrent() && usePlayer.setState({ frames }), fail(isCurrent));
}

/** Changes the stream or channel that is heard and drawn. The playhead stays. */
export function listenTo(listening: Listening, hasSound: boolean = true): void {
  const isNewStream = listening.stream !== usePlayer.getState().listening?.stream;
  usePlayer.setState({ listening });
  routeChannel(listening.channel);
  if (isNewStream) {
    isReloaded = false;
    prepare(listening, false);
  }
  if (!hasSound) return;
  const isHeard = (): boolean => usePlayer.getState().listening === listening;
  request('peaks', listening).then((peaks) => isHeard() && usePlayer.setState({ peaks }), fail(isHeard));
}

function prepare(listening: Listening, proxy: boolean): void {
  pause();
  const asked = ++generation;
  const isCurrent = (): boolean => asked === generation;
  usePlayer.setState({ status: { is: 'loading', share: null } });
  request('playback', listening, proxy).then((playback) => {
    if (!isCurrent()) return;
    playsProxy = playback.kind === 'proxy';
    setSource(playback);
  }, fail(isCurrent));
}

function fail(isCurrent: () => boolean): (error: unknown) => void {
  return (error) => {
    if (isCurrent()) usePlayer.setState({ status: { is: 'failed', reason: messageOf(error) } });
  };
}
