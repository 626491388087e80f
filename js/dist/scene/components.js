export const COMPONENT_KEYS = [
    "rigidBody",
    "collider",
    "character",
    "static",
    "ragdoll",
];
