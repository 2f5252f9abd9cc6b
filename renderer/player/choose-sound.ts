import { pick } from '../controls/Picker.tsx';
import { useWorkspace } from '../editing/workspace.ts';
import { listenTo } from './loading.ts';
import { usePlayer } from './player-state.ts';

export function channelName(channel: number | null, channels: number): string {
  if (channel === null) return 'All channels';
  return channels === 2 ? ['Left', 'Right'][channel] : `Channel ${channel + 1}`;
}

export async function chooseSound(): Promise<void> {
  const { listening } = usePlayer.getState();
  const sounds = useWorkspace.getState().recording?.media?.sounds ?? [];
  const choices = sounds.flatMap(({ channels, title, codec }, stream) =>
    [null, ...(channels > 1 ? Array(channels).keys() : [])].map((channel) => ({
      value: `${stream} ${channel}`,
      text: `${sounds.length > 1 ? `Stream ${stream + 1}: ` : ''}${channelName(channel, channels)}`,
      detail: [title, codec].filter(Boolean).join(', '),
      stream,
      channel,
    })),
  );
  const value = await pick({ title: 'Listen to', options: choices });
  const choice = choices.find((each) => each.value === value);
  if (listening && choice) listenTo({ ...listening, stream: choice.stream, channel: choice.channel });
}
