// For `node --import`: takes the native ONNX Runtime away, as on Windows.
import { registerHooks } from 'node:module'

registerHooks({
  resolve: (specifier, context, next) => next(specifier === 'onnxruntime-node' ? 'not-installed' : specifier, context),
})
