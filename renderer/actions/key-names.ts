type Keystroke = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'>;

const NAMES: Record<string, string> = {
  ' ': 'Space',
  ArrowLeft: 'Left',
  ArrowRight: 'Right',
  ArrowUp: 'Up',
  ArrowDown: 'Down',
  '+': 'Plus',
};
const SYMBOLS: Record<string, string> = { Left: '←', Right: '→', Up: '↑', Down: '↓', Plus: '+' };

/**
 * A keystroke as actions name it, such as "Ctrl+Shift+Z", or null for a modifier alone. Command counts as Ctrl.
 * Digits, and letters under a layout that is not Latin, go by the key's place, so they work in any layout.
 */
export function nameKey({ key, code, ctrlKey, metaKey, altKey, shiftKey }: Keystroke): string | null {
  if (['Control', 'Meta', 'Alt', 'AltGraph', 'Shift', 'Dead', 'CapsLock'].includes(key)) return null;
  const isForeign = key.length === 1 && key > '~';
  const byPlace =
    code.startsWith('Digit') && !shiftKey && !altKey ? code.at(-1) : isForeign && code.startsWith('Key') && code.at(-1);
  const base = byPlace || (NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key));
  // Shift is part of how a sign is typed, and layouts differ in which signs need it.
  const isSign = key.length === 1 && key !== ' ' && !/^[A-Z]$/.test(base);
  return [(ctrlKey || metaKey) && 'Ctrl', altKey && 'Alt', shiftKey && !isSign && 'Shift', base]
    .filter(Boolean)
    .join('+');
}

export function showKey(key: string, isMac: boolean = navigator.platform.startsWith('Mac')): string {
  return key
    .split('+')
    .map((part) => (isMac && part === 'Ctrl' ? 'Cmd' : (SYMBOLS[part] ?? part)))
    .join('+');
}
