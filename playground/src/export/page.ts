// The page of an exported game. What the author wrote goes into it only as escaped text or JSON.

import { toJson } from "../scene/json.ts";
import type { SceneFile } from "../scene/types.ts";

/** Every exported text file says this, so that a later export knows which it may replace. */
export const MARK = "Exported by Plumb";
export const THEME_COLOR = "#dfe9ef";

export interface PageParts {
  title: string;
  scene: SceneFile;
  /** The player's code, to go in the page. Without it, the page loads player.js. */
  inlineCode?: string;
  isApp?: boolean;
}

function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Only `</script` and `<!--` can end or upset a script, and both can only be within a literal. */
function escapeCode(code: string): string {
  return code.replace(/<(?=\/script|!--)/gi, "\\x3c");
}

const APP_HEAD = `<link rel="manifest" href="manifest.webmanifest">
<link rel="icon" href="icon-192.png">
<link rel="apple-touch-icon" href="icon-192.png">`;

export function pageOf({ title, scene, inlineCode, isApp }: PageParts): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="generator" content="${MARK}">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<meta name="theme-color" content="${THEME_COLOR}">
<title>${escapeHtml(title)}</title>
${isApp ? APP_HEAD : '<link rel="icon" href="data:,">'}
</head>
<body>
<noscript>This game needs JavaScript.</noscript>
<script type="application/json" id="scene">${toJson(scene).replaceAll("<", "\\u003c")}</script>
${inlineCode === undefined ? '<script src="player.js">' : `<script>${escapeCode(inlineCode)}`}</script>
</body>
</html>
`;
}
