import { BufferAttribute, BufferGeometry, DynamicDrawUsage, LineBasicMaterial, LineSegments, } from "three";
export class Overlay {
    lines = new LineSegments(new BufferGeometry(), new LineBasicMaterial({
        vertexColors: true,
        depthTest: false,
        transparent: true,
        toneMapped: false,
        fog: false,
    }));
    constructor() {
        const { lines } = this;
        lines.name = "physics debug lines";
        lines.frustumCulled = false;
        lines.renderOrder = 1000;
        lines.matrixAutoUpdate = lines.matrixWorldAutoUpdate = false;
        lines.raycast = () => { };
    }
    draw({ count, positions, colors }) {
        const { geometry } = this.lines;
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
