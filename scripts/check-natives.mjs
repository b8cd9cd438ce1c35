import { install, node } from './steps.mjs'

install()
process.exit(node(['scripts/packaging/check-natives.mjs'], { stdio: 'inherit' }))
