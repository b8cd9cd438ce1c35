// npm runs this before it packs the package, and so when the package is installed from git.
import { buildCore, install } from './steps.mjs'

install()
buildCore()
