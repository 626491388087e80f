declare module "virtual:plumb-player" {
  const files: import("./index.ts").PlayerFiles;
  export default files;
}
