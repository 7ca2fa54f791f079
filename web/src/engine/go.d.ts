// The site builder resolves this to the wasm_exec.js of the Go toolchain that builds the modules.
declare module "go:wasm_exec";
