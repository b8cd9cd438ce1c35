import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'

const OLDEST_NODE = 22

/** A Node that can run the core: this one, or else the copy that Pincite depends on. */
export function nodeProgram(): string {
  if (Number.parseInt(process.versions.node, 10) >= OLDEST_NODE) return process.execPath
  const require = createRequire(import.meta.url)
  const manifest = require.resolve('node/package.json')
  const own = join(dirname(manifest), require(manifest).bin.node)
  if (existsSync(own)) return own
  throw new Error(`Pincite needs Node ${OLDEST_NODE} or later, and its own copy is missing. Run: npm rebuild node`)
}
