let worker: Worker | undefined;

/** A picture, `height` device pixels high, or null if it cannot be had. */
export function loadThumbnail(url: string, height: number): Promise<ImageBitmap | null> {
  const { port1: ours, port2: theirs } = new MessageChannel();
  worker ??= new Worker('thumbnail-worker.js');
  worker.postMessage({ url, height }, [theirs]);
  return new Promise((resolve) => {
    ours.onmessage = ({ data }) => {
      ours.close();
      resolve(data);
    };
  });
}
