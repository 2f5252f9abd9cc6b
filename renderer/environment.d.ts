declare module '*.css';

interface Window {
  /** Collects garbage. Main turns it on. */
  readonly gc?: () => void;
  readonly castline: import('#app/api.ts').Bridge;
}

/** video.js without its streaming engine, which local files do not need. */
declare module 'video.js/core.es.js' {
  const videojs: typeof import('video.js').default;
  export default videojs;
}

declare module '*.svg' {
  const url: string;
  export default url;
}
