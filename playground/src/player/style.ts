import { SKY } from "../scene/stage.ts";

export const STYLE = `
html, body { height: 100%; margin: 0; overflow: hidden; overscroll-behavior: none; }
body { background: ${SKY}; color: #22313c; font: 500 16px/1.4 system-ui, sans-serif; }
canvas { display: block; width: 100%; height: 100%; }
.messages {
  position: fixed; inset: max(12px, env(safe-area-inset-top)) 12px auto; display: grid; gap: 8px;
  justify-items: center; pointer-events: none;
}
p {
  margin: 0; padding: 8px 16px; border-radius: 18px;
  text-align: center; white-space: pre-wrap; overflow-wrap: anywhere;
}
p:empty { padding: 0; }
.text { background: #ffffffd9; }
.problem:not([hidden]) {
  display: flex; align-items: start; border-radius: 18px; background: #fdece8; color: #8f2a17;
  pointer-events: auto;
}
.problem p { max-height: 30vh; overflow-y: auto; }
.problem button {
  flex: none; width: 44px; height: 40px; border: 0; background: none; color: inherit; font-size: 22px;
}
`;
