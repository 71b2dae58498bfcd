// This version is published without its types, which are those of the package that it re-exports.
declare module "onnxruntime-node" {
  const onnx: typeof import("onnxruntime-common");
  export default onnx;
}
