export default {
  // Relative addresses let the folder stand anywhere on any host.
  base: "./",
  build: { assetsInlineLimit: 0, modulePreload: { polyfill: false } },
  preview: { host: "127.0.0.1" },
};
