// video.js reads this as it loads. The content policy would refuse the style elements that it otherwise adds.
Object.assign(globalThis, { VIDEOJS_NO_DYNAMIC_STYLE: true });
