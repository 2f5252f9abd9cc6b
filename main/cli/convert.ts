import { type Conversion, convertFile } from '../exchange/convert-file.ts';

export async function convert(input: string, output: string, options: Conversion): Promise<void> {
  for (const note of await convertFile(input, output, options)) console.error(note);
}
