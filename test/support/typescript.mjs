// For `node --import`: lets a script load the project's source as it is, whose imports have no extension.
import { registerHooks } from 'node:module'

registerHooks({
  resolve(specifier, context, next) {
    const isOurs = specifier.startsWith('.') && !context.parentURL?.includes('/node_modules/')
    return next(isOurs && !/\.\w+$/.test(specifier) ? `${specifier}.ts` : specifier, context)
  },
})
