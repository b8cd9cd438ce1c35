import { existsSync, readFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'

export const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'pincite-test')
export const record = join(cache, 'programs.json')

/** What `npm test` last found: the paths of `electron`, `models`, `gguf` and `llamaServer`, and `ollama`'s program and models. */
export const provisioned = () => (existsSync(record) ? JSON.parse(readFileSync(record, 'utf8')) : {})
