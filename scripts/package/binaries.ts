/** PE and ELF name the processor by these numbers, and Mach-O by the last two. */
const PROCESSORS: Readonly<Record<number, string>> = {
  0x8664: 'x64',
  0xaa64: 'arm64',
  0x3e: 'x64',
  0xb7: 'arm64',
  0x0100_0007: 'x64',
  0x0100_000c: 'arm64',
};

/** What a program or library was built for, as "linux-x64", by its first bytes. Null for any other file. */
export function platformOf(bytes: Buffer): string | null {
  const named = (system: string, processor: number): string => `${system}-${PROCESSORS[processor] ?? 'other'}`;
  if (bytes.length < 64) return null;
  if (bytes.toString('latin1', 0, 4) === '\x7fELF') return named('linux', bytes.readUInt16LE(18));
  if (bytes.readUInt32LE(0) === 0xfeedfacf) return named('darwin', bytes.readUInt32LE(4));
  const header = bytes.readUInt32LE(60);
  const isPortable =
    bytes.toString('latin1', 0, 2) === 'MZ' && bytes.toString('latin1', header, header + 4) === 'PE\0\0';
  return isPortable ? named('win32', bytes.readUInt16LE(header + 4)) : null;
}
