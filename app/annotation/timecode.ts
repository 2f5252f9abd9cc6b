import { fromSeconds, type Micros } from './time.ts';

/** `1:02:03.450`. With no decimals the time is rounded down, as a clock shows it. */
export function formatTime(time: number, decimals: number = 3, hours: 'always' | 'if any' = 'if any'): string {
  const perSecond = 10 ** decimals;
  const ticks = (decimals > 0 ? Math.round : Math.floor)(Math.abs(time) / 10 ** (6 - decimals));
  const seconds = Math.floor(ticks / perSecond);
  const pad = (value: number, digits: number = 2): string => String(value).padStart(digits, '0');
  const [hour, minute] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const head = hour > 0 || hours === 'always' ? `${hour}:${pad(minute)}` : minute;
  const fraction = decimals > 0 ? `.${pad(ticks % perSecond, decimals)}` : '';
  return `${time < 0 && ticks > 0 ? '-' : ''}${head}:${pad(seconds % 60)}${fraction}`;
}

/** Reads `83.5`, `1:23,5` or `0:01:23.500`. Null if the text is none of these. */
export function parseTime(text: string): Micros | null {
  const match = /^(-?)(?:(?:(\d+):)?(\d+):)?(\d+(?:[.,]\d*)?|[.,]\d+)$/.exec(text.trim());
  if (!match) return null;
  const [, sign, hours, minutes, secondsText] = match;
  const seconds = Number(secondsText.replace(',', '.'));
  if ((minutes && seconds >= 60) || (hours && Number(minutes) >= 60)) return null;
  return fromSeconds((sign ? -1 : 1) * (Number(hours ?? 0) * 3600 + Number(minutes ?? 0) * 60 + seconds));
}
