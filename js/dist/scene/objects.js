export class Vector {
    x;
    y;
    z;
    constructor(x = 0, y = 0, z = 0) {
        this.x = x;
        this.y = y;
        this.z = z;
    }
    set(x, y, z) {
        return Object.assign(this, { x, y, z });
    }
    toArray() {
        return [this.x, this.y, this.z];
    }
}
export class Rotation {
    x = 0;
    y = 0;
    z = 0;
    w = 1;
    set(x, y, z, w) {
        return Object.assign(this, { x, y, z, w });
    }
    fromArray(numbers, offset = 0) {
        this.x = numbers[offset];
        this.y = numbers[offset + 1];
        this.z = numbers[offset + 2];
        this.w = numbers[offset + 3];
        return this;
    }
    toArray() {
        return [this.x, this.y, this.z, this.w];
    }
}
export class SceneObject {
    name;
    position = new Vector();
    quaternion = new Rotation();
    scale = new Vector(1, 1, 1);
    parent = null;
    children = [];
    userData = {};
    listeners = [];
    constructor(name = "") {
        this.name = name;
    }
    add(...children) {
        for (const child of children) {
            for (let above = this; above; above = above.parent) {
                if (above === child)
                    throw new RangeError("an object cannot be added below itself");
            }
            child.removeFromParent().parent = this;
            this.children.push(child);
            child.tell("added");
        }
        return this;
    }
    remove(...children) {
        for (const child of children.filter((child) => child.parent === this)) {
            this.children.splice(this.children.lastIndexOf(child), 1);
            child.parent = null;
            child.tell("removed");
        }
        return this;
    }
    removeFromParent() {
        this.parent?.remove(this);
        return this;
    }
    getObjectByName(name) {
        if (this.name === name)
            return this;
        for (const child of this.children) {
            const found = child.getObjectByName(name);
            if (found)
                return found;
        }
        return undefined;
    }
    addEventListener(type, listener) {
        this.listeners = [...this.listeners, [type, listener]];
    }
    removeEventListener(type, listener) {
        this.listeners = this.listeners.filter((each) => each[0] !== type || each[1] !== listener);
    }
    tell(event) {
        for (const [type, listener] of this.listeners)
            if (type === event)
                listener({ target: this });
    }
}
