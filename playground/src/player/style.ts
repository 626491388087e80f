import { SKY } from "../scene/stage.ts";

export const STYLE = `
html, body { height: 100%; margin: 0; overflow: hidden; overscroll-behavior: none; }
body { background: ${SKY}; color: #22313c; font: 500 16px/1.4 system-ui, sans-serif; }
canvas { display: block; width: 100%; height: 100%; }
p {
  position: fixed; left: 0; right: 0; box-sizing: border-box; width: fit-content;
  max-width: calc(100% - 24px); margin: 0 auto; padding: 8px 16px; border-radius: 18px;
  text-align: center; white-space: pre-wrap; overflow-wrap: anywhere; pointer-events: none;
}
p:empty { padding: 0; }
.text { top: max(12px, env(safe-area-inset-top)); background: #ffffffd9; }
.problem { top: 72px; background: #fdece8; color: #8f2a17; }
`;
