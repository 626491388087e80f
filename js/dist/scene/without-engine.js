const SLACK = 1e-6;
export class StandInClock {
    alpha = 0;
    tick = 0;
    advance(dt, rate) {
        const clock = this.alpha + dt * rate;
        const due = Math.floor(clock + SLACK);
        this.alpha = Math.max(clock - due, 0);
        return due;
    }
}
function within(object, displacement) {
    if (!object)
        return displacement;
    const [vx, vy, vz] = within(object.parent, displacement);
    const { x, y, z, w } = object.quaternion;
    const twice = 2 / (x * x + y * y + z * z + w * w);
    const [tx, ty, tz] = [z * vy - y * vz, x * vz - z * vx, y * vx - x * vy].map((t) => twice * t);
    return [
        (vx + w * tx + z * ty - y * tz) / object.scale.x,
        (vy + w * ty + x * tz - z * tx) / object.scale.y,
        (vz + w * tz + y * tx - x * ty) / object.scale.z,
    ];
}
export function moveFreely(object, displacement) {
    const [x, y, z] = within(object.parent, displacement);
    object.position.x += x;
    object.position.y += y;
    object.position.z += z;
    if (object.matrixAutoUpdate === false)
        object.updateMatrix?.();
}
