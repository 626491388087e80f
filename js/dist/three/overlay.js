import { BufferAttribute, BufferGeometry, DynamicDrawUsage, LineBasicMaterial, LineSegments, Vector3, } from "three";
const GRID = 2048;
export class Overlay {
    lines = new LineSegments(new BufferGeometry(), new LineBasicMaterial({
        vertexColors: true,
        depthTest: false,
        transparent: true,
        toneMapped: false,
        fog: false,
    }));
    origin = new Vector3();
    constructor() {
        const { lines } = this;
        lines.name = "physics debug lines";
        lines.frustumCulled = false;
        lines.renderOrder = 1000;
        lines.matrixAutoUpdate = lines.matrixWorldAutoUpdate = false;
        lines.raycast = () => { };
        lines.onBeforeRender = (_renderer, _scene, camera) => {
            this.origin.setFromMatrixPosition(camera.matrixWorld);
            this.origin.divideScalar(GRID).round().multiplyScalar(GRID);
        };
    }
    draw({ count, positions, colors }) {
        const { geometry, matrixWorld } = this.lines;
        matrixWorld.setPosition(this.origin);
        if (geometry.getAttribute("position")?.array !== positions) {
            geometry.dispose();
            geometry.setAttribute("position", new BufferAttribute(positions, 3).setUsage(DynamicDrawUsage));
            geometry.setAttribute("color", new BufferAttribute(colors, 3).setUsage(DynamicDrawUsage));
        }
        geometry.getAttribute("position").needsUpdate = true;
        geometry.getAttribute("color").needsUpdate = true;
        geometry.setDrawRange(0, 2 * count);
    }
    dispose() {
        this.lines.removeFromParent();
        this.lines.geometry.dispose();
        this.lines.material.dispose();
    }
}
