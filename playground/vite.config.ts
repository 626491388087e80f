import { defineConfig } from "vite";
import { playerPlugin } from "./tools/player-files.ts";

export default defineConfig({
  root: import.meta.dirname,
  base: "./", // The site works under any path.
  plugins: [playerPlugin()],
  // The scan for dependencies does not read tsconfig.json.
  optimizeDeps: { rolldownOptions: { transform: { jsx: { importSource: "preact" } } } },
  server: { host: "127.0.0.1" },
  build: {
    chunkSizeWarningLimit: 4000, // The player that exports carry is one module.
    reportCompressedSize: false,
  },
});
