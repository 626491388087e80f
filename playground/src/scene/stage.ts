// The sky, the light and the renderer that the editor and an exported game share.

import {
  Color,
  DirectionalLight,
  Fog,
  HemisphereLight,
  PerspectiveCamera,
  Scene,
  Vector3,
  WebGLRenderer,
} from "three";

export const SKY = "#dfe9ef";

const TO_SUN = new Vector3(-0.45, 1, 0.6).normalize();
const SHADOW_TEXELS = 2048;
/** Degrees across the height, unless that would leave fewer than `LEAST_WIDTH` across the width. */
const FIELD_OF_VIEW = 45;
const LEAST_WIDTH = 48;

export class Stage {
  readonly renderer: WebGLRenderer;
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW, 1, 0.1, 2000);
  private readonly sun = new DirectionalLight("#fff4e2", 1.6);
  private readonly fog = new Fog(SKY);

  /** It throws where there is no WebGL. The canvas takes its size from CSS. */
  constructor(canvas: HTMLCanvasElement) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = true;
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(SHADOW_TEXELS);
    this.sun.shadow.radius = 2;
    this.scene.background = new Color(SKY);
    this.scene.fog = this.fog;
    this.scene.add(new HemisphereLight("#eef4ff", "#cfc9c0", 2), this.sun, this.sun.target);
  }

  /** Fits the canvas and draws. Shadows and haze centre on `target`, where the camera looks. */
  render(target: Vector3): void {
    this.fit();
    const distance = this.camera.position.distanceTo(target);
    this.fog.near = 2 * distance + 10;
    this.fog.far = 6 * distance + 80;
    this.aimSun(target, Math.max(12, 1.4 * distance));
    this.renderer.render(this.scene, this.camera);
  }

  dispose(): void {
    this.sun.dispose();
    this.renderer.dispose();
  }

  /** Gives the camera the shape of the canvas. */
  fit(): void {
    const { camera, renderer } = this;
    const canvas = renderer.domElement;
    const ratio = Math.min(devicePixelRatio, 2);
    const width = Math.max(1, Math.round(canvas.clientWidth * ratio));
    const height = Math.max(1, Math.round(canvas.clientHeight * ratio));
    if (canvas.width !== width || canvas.height !== height) renderer.setSize(width, height, false);
    camera.aspect = width / height;
    const narrow = Math.atan(Math.tan((LEAST_WIDTH * Math.PI) / 360) / camera.aspect);
    camera.fov = Math.max(FIELD_OF_VIEW, (narrow * 360) / Math.PI);
    camera.updateProjectionMatrix();
  }

  private aimSun(target: Vector3, reach: number): void {
    const { shadow, position, target: aim } = this.sun;
    const texel = (2 * reach) / SHADOW_TEXELS;
    // In whole texels, or shadows' edges would crawl as the camera moves.
    const turn = shadow.camera.quaternion;
    aim.position.copy(target).applyQuaternion(turn.clone().invert());
    aim.position.divideScalar(texel).round().multiplyScalar(texel).applyQuaternion(turn);
    position.copy(aim.position).addScaledVector(TO_SUN, 2 * reach);
    shadow.normalBias = 2 * texel;
    Object.assign(shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach });
    shadow.camera.far = 4 * reach;
    shadow.camera.updateProjectionMatrix();
  }
}
