import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { scriptedOllama } from './scripted-ollama.ts'

export const ROOT = join(import.meta.dirname, '..', '..')
export const CLI = join(ROOT, 'out', 'cli', 'pincite.js')
export const SAMPLE_PDF = join(ROOT, 'resources', 'samples', 'supply-agreement.pdf')
export const SAMPLE_MD = join(ROOT, 'resources', 'samples', 'supply-agreement.md')
/** The sample, locked with the password "espresso". */
export const LOCKED_PDF = join(ROOT, 'test', 'fixtures', 'locked.pdf')

const NOT_INHERITED = /^(?:PINCITE_|ELECTRON_|FORCE_COLOR|HF_ENDPOINT|(?:https?|no)_proxy$)/i

/** A test's own folder, library and Ollama. Unless `env` says otherwise, search is by keywords alone. */
export async function createWorkspace({ ollama: script = { down: true }, env = {} } = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'pincite-')))
  const ollama = await scriptedOllama(script)
  const home = join(folder, 'home')
  const inherited = Object.entries(process.env).filter(([name]) => !NOT_INHERITED.test(name))
  return {
    folder,
    home,
    ollama,
    env: {
      ...Object.fromEntries(inherited),
      PINCITE_HOME: home,
      OLLAMA_HOST: ollama.host,
      PINCITE_EMBED_MODEL: 'none',
      ...env,
    },
    /** Writes a file, and returns its path. */
    file(name, content) {
      const path = join(folder, 'files', name)
      mkdirSync(dirname(path), { recursive: true })
      writeFileSync(path, content)
      return path
    },
    dispose() {
      ollama.close()
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 })
    },
  }
}
