import './no-injected-styles.ts';
import videojs from 'video.js/core.es.js';

export interface MediaElement {
  /** To be placed in the page. */
  readonly root: HTMLElement;
  readonly player: ReturnType<typeof videojs>;
  readonly video: HTMLVideoElement;
}

let element: MediaElement | undefined;

/** The one player, which outlives recordings and panels. Its clock is the only clock. */
export function mediaElement(): MediaElement {
  if (element) return element;
  const [root, video] = [document.createElement('div'), document.createElement('video')];
  root.className = 'picture';
  root.append(video);
  // video.js expects to start inside the document.
  document.body.append(root);
  const player = videojs(video, { controls: false, preload: 'auto', children: ['mediaLoader'], language: 'en' });
  root.remove();
  video.preservesPitch = true;
  return (element = { root, player, video });
}

let routing: { readonly context: AudioContext; readonly source: MediaElementAudioSourceNode } | undefined;

/** Sends one channel to both ears, or all channels as they are. */
export function routeChannel(channel: number | null): void {
  // Web Audio adds latency and cannot be taken out again, so it comes in only when a channel is first chosen.
  if (channel === null && !routing) return;
  if (!routing) {
    const context = new AudioContext();
    routing = { context, source: context.createMediaElementSource(mediaElement().video) };
  }
  const { context, source } = routing;
  source.disconnect();
  if (channel === null) source.connect(context.destination);
  else source.connect(context.createChannelSplitter(channel + 1)).connect(context.destination, channel);
}
