// Decodes every frame of a file's picture, with the FFmpeg and the threads that analysis has, and looks at none.
import { decode, openDecoder } from '#main/media/decode.ts';
import { Reader } from '#main/media/reader.ts';

using reader = new Reader({ path: process.argv[2] });
const index = reader.pictureIndex();
using decoder = openDecoder(reader, index);
console.log(decode(reader, decoder, reader.packets(index)).reduce((frames) => frames + 1, 0));
