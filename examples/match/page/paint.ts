// Colours, and textures that are drawn rather than loaded.

import * as THREE from "three";
import { boards, goal, pitch, sideOf, teams } from "../game/pitch.ts";

export const teamNames = ["Orange", "Blue"];
export const teamColors = ["#ff8a3d", "#3db4ff"];
export const night = "#0c1426";

function painted(width: number, height: number, draw: (pen: CanvasRenderingContext2D) => void) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d");
  if (pen) draw(pen);
  const texture = new THREE.CanvasTexture(canvas);
  texture.colorSpace = THREE.SRGBColorSpace;
  texture.anisotropy = 4;
  return texture;
}

/** Of the turf, goals included, in metres. */
export const turfSize = [2 * (pitch.halfLength + goal.depth), 2 * pitch.halfWidth] as const;

export function turfTexture(): THREE.Texture {
  const scale = 48;
  const [length, width] = turfSize;
  return painted(length * scale, width * scale, (pen) => {
    pen.fillStyle = "#1b2842";
    pen.fillRect(0, 0, length * scale, width * scale);
    pen.setTransform(scale, 0, 0, scale, (length * scale) / 2, (width * scale) / 2);
    for (const team of teams) {
      pen.fillStyle = `${teamColors[team]}90`;
      const line = sideOf(team) * pitch.halfLength;
      pen.fillRect(line, -goal.halfWidth, sideOf(team) * goal.depth, 2 * goal.halfWidth);
    }
    const outline = new Path2D();
    for (const [x, z] of boards) outline.lineTo(x, z);
    outline.closePath();
    pen.clip(outline);
    for (let stripe = 0; stripe < 12; ++stripe) {
      pen.fillStyle = stripe % 2 ? "#2f8a57" : "#379862";
      pen.fillRect((stripe / 6 - 1) * pitch.halfLength, -width / 2, length, width);
    }
    pen.strokeStyle = "#e9fff0";
    pen.lineWidth = 0.12;
    pen.strokeRect(0, -width, 0, 2 * width);
    for (const [x, radius] of [
      [0, 2.4],
      [0, 0.08],
      [-pitch.halfLength, 5],
      [pitch.halfLength, 5],
    ]) {
      pen.beginPath();
      pen.arc(x, 0, radius, 0, 2 * Math.PI);
      pen.stroke();
    }
    pen.lineWidth = 0.24;
    pen.stroke(outline);
  });
}

export function crateTexture(): THREE.Texture {
  return painted(128, 128, (pen) => {
    pen.fillStyle = "#dcaa66";
    pen.fillRect(0, 0, 128, 128);
    pen.fillStyle = "#b98545";
    for (let y = 31; y < 128; y += 32) pen.fillRect(0, y, 128, 2);
    pen.strokeStyle = "#96622e";
    pen.lineWidth = 24;
    pen.strokeRect(0, 0, 128, 128);
    pen.lineWidth = 12;
    pen.stroke(new Path2D("M0 0L128 128"));
  });
}

export function ballTexture(): THREE.Texture {
  return painted(256, 128, (pen) => {
    for (const [index, color] of [
      "#fff",
      "#ffd23d",
      "#fff",
      "#f0455f",
      "#fff",
      "#7a5cff",
    ].entries()) {
      pen.fillStyle = color;
      pen.fillRect((index * 256) / 6, 0, 256, 128);
    }
    pen.fillStyle = "#fff";
    for (const y of [0, 116]) pen.fillRect(0, y, 256, 12);
  });
}

/** One mesh of a net, to be repeated. */
export function netTexture(): THREE.Texture {
  const texture = painted(32, 32, (pen) => {
    pen.strokeStyle = "#fff";
    pen.lineWidth = 4;
    pen.strokeRect(0, 0, 32, 32);
  });
  texture.wrapS = texture.wrapT = THREE.RepeatWrapping;
  texture.repeat.set(2.5, 2.5);
  return texture;
}
