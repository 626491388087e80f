// All that is drawn and never moves: turf, boards, goals, stands and lights.

import * as THREE from "three";
import { boards, goal, pitch, sideOf, type Team, teams } from "../game/pitch.ts";
import { netTexture, night, teamColors, turfSize, turfTexture } from "./paint.ts";

function block(size: number[], position: number[], material: THREE.Material): THREE.Mesh {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(...size), material);
  mesh.position.fromArray(position);
  return mesh;
}

const matte = (color: string) => new THREE.MeshLambertMaterial({ color });
const glowing = (color: string) => new THREE.MeshBasicMaterial({ color });

function makeBoards(): THREE.Object3D[] {
  const panel = matte("#31466e");
  return boards.map(([x0, z0, x1, z1]) => {
    const length = Math.hypot(x1 - x0, z1 - z0) + 0.1;
    const board = new THREE.Group().add(block([length, 0.8, 0.3], [0, 0.4, 0.15], panel));
    board.position.set((x0 + x1) / 2, 0, (z0 + z1) / 2);
    board.rotation.y = Math.atan2(z0 - z1, x1 - x0);
    for (const half of [-1, 1]) {
      const color = teamColors[board.position.x + (half * (x1 - x0)) / 4 < 0 ? 0 : 1];
      board.add(block([length / 2, 0.08, 0.3], [(half * length) / 4, 0.84, 0.15], glowing(color)));
    }
    return board;
  });
}

/** Built for the goal at +x, and turned round for the other. */
function makeGoal(team: Team): THREE.Object3D {
  const { halfWidth, height, depth } = goal;
  const frame = glowing(teamColors[team]);
  const mesh = new THREE.MeshBasicMaterial({
    map: netTexture(),
    transparent: true,
    opacity: 0.45,
    side: THREE.DoubleSide,
    depthWrite: false,
  });
  // A shape's texture coordinates are in metres, so every net has the same mesh.
  const net = (across: number, up: number) =>
    new THREE.ShapeGeometry(
      new THREE.Shape().lineTo(across, 0).lineTo(across, up).lineTo(0, up),
    ).translate(-across / 2, -up / 2, 0);

  const group = new THREE.Group();
  for (const [x, thickness] of [
    [0, 0.24],
    [depth, 0.1],
  ]) {
    group.add(block([thickness, thickness, 2 * halfWidth + thickness], [x, height, 0], frame));
    for (const z of [-halfWidth, halfWidth]) {
      group.add(block([thickness, height, thickness], [x, height / 2, z], frame));
    }
  }
  const nets = [
    net(2 * halfWidth, height)
      .rotateY(Math.PI / 2)
      .translate(depth, height / 2, 0),
    net(depth, 2 * halfWidth)
      .rotateX(Math.PI / 2)
      .translate(depth / 2, height, 0),
    ...[-halfWidth, halfWidth].map((z) => net(depth, height).translate(depth / 2, height / 2, z)),
  ];
  group.add(...nets.map((geometry) => new THREE.Mesh(geometry, mesh)));
  group.position.x = sideOf(team) * pitch.halfLength;
  group.rotation.y = team ? 0 : Math.PI;
  return group;
}

/** Terraces along the far side and behind both goals, with each team's crowd in its own half. */
function makeStands(): THREE.Object3D[] {
  const concrete = matte("#22314f");
  const terraces: THREE.Object3D[] = [];
  const places: THREE.Vector3[] = [];
  for (let row = 0; row < 5; ++row) {
    const top = 0.6 * (row + 1);
    const far = -(pitch.halfWidth + 2.5 + 1.2 * row);
    terraces.push(block([38, top, 1.2], [0, top / 2, far], concrete));
    for (let x = -18.5; x < 19; ++x) places.push(new THREE.Vector3(x, top, far));
    for (const side of [-1, 1]) {
      const end = side * (pitch.halfLength + goal.depth + 2.5 + 1.2 * row);
      terraces.push(block([1.2, top, 20], [end, top / 2, 0], concrete));
      for (let z = -9.5; z < 10; ++z) places.push(new THREE.Vector3(end, top, z));
    }
  }
  const taken = places.filter(() => Math.random() < 0.7);
  const fan = new THREE.CapsuleGeometry(0.26, 0.3, 2, 6).translate(0, 0.4, 0);
  const crowd = new THREE.InstancedMesh(fan, matte("#fff"), taken.length);
  for (const [index, place] of taken.entries()) {
    const color = new THREE.Color(Math.random() < 0.2 ? "#fff" : teamColors[place.x < 0 ? 0 : 1]);
    crowd.setColorAt(index, color.multiplyScalar(0.12 + 0.3 * Math.random()));
    crowd.setMatrixAt(index, new THREE.Matrix4().setPosition(place));
  }
  return [...terraces, crowd];
}

function makeLights(): THREE.Object3D[] {
  // Nearly overhead, so that the ball's shadow says where it will land.
  const flood = new THREE.DirectionalLight("#fff6e6", 2);
  flood.position.set(-3, 25, 6);
  flood.castShadow = true;
  flood.shadow.mapSize.set(2048, 1024);
  Object.assign(flood.shadow.camera, { left: -20, right: 20, top: 15, bottom: -15, far: 40 });
  return [flood, new THREE.HemisphereLight("#dbe6ff", "#5d7069", 1.7)];
}

export function makeStadium(): THREE.Scene {
  const flat = (length: number, width: number, material: THREE.Material) =>
    new THREE.Mesh(new THREE.PlaneGeometry(length, width).rotateX(-Math.PI / 2), material);
  const turf = flat(...turfSize, new THREE.MeshLambertMaterial({ map: turfTexture() }));
  turf.receiveShadow = true;
  const apron = flat(200, 200, matte("#1b2842")).translateY(-0.05);

  const scene = new THREE.Scene();
  scene.background = new THREE.Color(night);
  scene.fog = new THREE.Fog(night, 38, 80);
  return scene.add(
    turf,
    apron,
    ...makeBoards(),
    ...teams.map(makeGoal),
    ...makeStands(),
    ...makeLights(),
  );
}
