import { RealFft } from './fft.ts';
import { hamming } from './windows.ts';

/** Column after column, each from 0 Hz up to half the sample rate. A full-scale sine is at 0 dB. */
export interface Spectrogram {
  readonly bins: number;
  readonly decibels: Int8Array;
}

const FFT_SIZE = 256;
/** Samples needed on each side of the span, so that its first and last columns have whole windows. */
export const SPECTROGRAM_MARGIN = FFT_SIZE / 2;
/** Where columns lie closer than this many samples, the window shortens: 5 ms at 16 kHz shows formants and pulses. */
const [CLOSE_HOP, SHORT_WINDOW] = [24, 80];
/** A long column averages this many windows, lest it show one instant and miss the rest. */
const MOST_WINDOWS = 8;
/** Speech falls by 6 dB an octave. Differencing levels it. */
const PRE_EMPHASIS = 0.9;

/** `samples` holds the span with a margin before and after it. */
export function spectrogram(samples: Float32Array, columns: number): Spectrogram {
  const fft = new RealFft(FFT_SIZE);
  const hop = (samples.length - 2 * SPECTROGRAM_MARGIN) / columns;
  const window = hamming(hop < CLOSE_HOP ? SHORT_WINDOW : FFT_SIZE);
  const windows = Math.min(MOST_WINDOWS, Math.ceil(hop / window.length));
  const fullScale = windows * (window.reduce((sum, weight) => sum + weight) / 2) ** 2;
  const [frame, power, total] = [FFT_SIZE, fft.bins, fft.bins].map((length) => new Float32Array(length));
  const decibels = new Int8Array(columns * fft.bins);
  for (let column = 0; column < columns; column++) {
    total.fill(0);
    for (let part = 0; part < windows; part++) {
      const start = Math.floor(SPECTROGRAM_MARGIN + (column + (part + 0.5) / windows) * hop - window.length / 2);
      for (let at = 0; at < window.length; at++) {
        frame[at] = window[at] * (samples[start + at] - PRE_EMPHASIS * samples[Math.max(0, start + at - 1)]);
      }
      fft.power(frame, power);
      for (let bin = 0; bin < fft.bins; bin++) total[bin] += power[bin];
    }
    for (let bin = 0; bin < fft.bins; bin++) {
      decibels[column * fft.bins + bin] = Math.max(-128, Math.round(10 * Math.log10(total[bin] / fullScale)));
    }
  }
  return { bins: fft.bins, decibels };
}
