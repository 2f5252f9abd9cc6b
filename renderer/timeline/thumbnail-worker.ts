// Fetching and decoding a picture takes a millisecond or two, which the page cannot spare while it pans.
addEventListener('message', async ({ data: { url, height }, ports: [reply] }: MessageEvent) => {
  const bitmap = await fetch(url)
    .then((response) => response.blob())
    .then((blob) => createImageBitmap(blob, { resizeHeight: height, resizeQuality: 'medium' }))
    .catch(() => null);
  reply.postMessage(bitmap, bitmap ? [bitmap] : []);
});
