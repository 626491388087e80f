// Draws Plumb's speed over each peer's as SVG: a bar for the median round, a line for the range.
import { median, ratiosOf, seriesOf } from "./table.mjs";

/** @import { Read, Series } from "./table.mjs" */
/** @typedef {{label: string, workload: string, time: Read}} Row */

const panels = [
  { title: "Native, over Jolt", plumb: "plumb", peer: "jolt" },
  { title: "In Node, over Rapier", plumb: "plumb-js", peer: "rapier" },
  { title: "In Node, over Havok", plumb: "plumb-js", peer: "havok" },
];
const [labelWidth, panelWidth, longestBar, rowHeight, top] = [110, 240, 180, 24, 44];

/** @param {string} text */
const escaped = (text) => text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** @type {(x: number, y: number, text: string, more?: string) => string} */
const label = (x, y, text, more = "") =>
  `<text x="${x.toFixed(1)}" y="${y}"${more}>${escaped(text)}</text>`;

/** @type {(all: Series[], panel: (typeof panels)[0], row: Row) => number[]} */
function speeds(all, { plumb, peer }, { workload, time }) {
  const own = seriesOf(all, workload, plumb);
  return own ? ratiosOf(seriesOf(all, workload, peer), own, time) : [];
}

/** @type {(all: Series[]) => Row[]} */
function rowsOf(all) {
  const workloads = [...new Set(all.map(({ workload }) => workload))];
  /** @type {(suffix: string, time: Read) => Row[]} */
  const rows = (suffix, time) =>
    workloads.map((workload) => ({ label: workload + suffix, workload, time }));
  return [...rows("", (f) => f.msPerTick), ...rows(" rays", (f) => f.rayMicros)].filter((row) =>
    panels.some((panel) => speeds(all, panel, row).length > 0),
  );
}

/** @type {(title: string, rows: number[][], left: number) => string[]} */
function drawPanel(title, rows, left) {
  const unit = longestBar / Math.max(1, ...rows.flat());
  const bars = rows.flatMap((ratios, index) => {
    if (ratios.length === 0) return [];
    const y = top + index * rowHeight;
    const [low, middle, high] = [Math.min(...ratios), median(ratios), Math.max(...ratios)];
    const [from, to] = [low, high].map((ratio) => (left + ratio * unit).toFixed(1));
    const fill = middle < 1 ? "#d9825b" : "#5b9bd9";
    return [
      `<rect x="${left}" y="${y}" width="${(middle * unit).toFixed(1)}" height="16" fill="${fill}"/>`,
      `<path d="M${from} ${y + 8}H${to}" stroke="#1f2933"/>`,
      label(left + high * unit + 6, y + 12, `${middle.toFixed(1)}×`),
    ];
  });
  const even = `M${(left + unit).toFixed(1)} ${top - 6}v${rows.length * rowHeight + 4}`;
  return [
    label(left, top - 18, title, ' font-weight="600"'),
    ...bars,
    `<path d="${even}" stroke="#1f2933" stroke-dasharray="2 3"/>`,
  ];
}

/** @type {(all: Series[], caption: string) => string} */
export function chart(all, caption) {
  const rows = rowsOf(all);
  const shown = panels
    .map((panel) => ({ ...panel, ratios: rows.map((row) => speeds(all, panel, row)) }))
    .filter(({ ratios }) => ratios.flat().length > 0);
  const bottom = top + rows.length * rowHeight;
  const size = `width="${labelWidth + panels.length * panelWidth}" height="${bottom + 50}"`;
  return `${[
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="13" fill="#1f2933">`,
    `<rect ${size} rx="8" fill="#fff"/>`,
    ...rows.map((row, index) =>
      label(labelWidth - 10, top + index * rowHeight + 12, row.label, ' text-anchor="end"'),
    ),
    ...shown.flatMap(({ title, ratios }, index) =>
      drawPanel(title, ratios, labelWidth + index * panelWidth),
    ),
    `<g font-size="11" fill="#616e7c">`,
    label(labelWidth, bottom + 18, "The dotted line is the peer. Each panel has its own scale."),
    label(labelWidth, bottom + 34, caption),
    "</g></svg>",
  ].join("\n")}\n`;
}
