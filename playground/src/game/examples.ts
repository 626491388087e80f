/** What the editor offers for a new script. The first is the plainest. */
export const SCRIPT_EXAMPLES: readonly { title: string; source: string }[] = [
  {
    title: "Empty",
    source: `// Variables declared here rewind with the timeline.

function onFixedUpdate(api, dt) {
}

function onCollisionEnter(api, other, contact) {
}
`,
  },
  {
    title: "Player",
    source: `// For a character: keys, a gamepad or the touch controls.
function onFixedUpdate(api) {
  api.setInput(input);
}
`,
  },
  {
    title: "Moving platform",
    source: `// For a kinematic body.
const start = self.position.x;

function onFixedUpdate() {
  self.position.x = start + 2 * Math.sin(game.time);
}
`,
  },
  {
    title: "Pickup",
    source: `// For a trigger.
function onTriggerEnter(api, other) {
  game.state.score = (game.state.score ?? 0) + 1;
  game.text = "Score: " + game.state.score;
  game.remove(self);
}
`,
  },
];
