import { existsSync, readdirSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { literally } from '../contract/patterns'

function matching(path: string): string[] {
  const pattern = literally(basename(path)).replaceAll('\\*', '.*').replaceAll('\\?', '.')
  const names = readdirSync(dirname(path)).filter((name) => new RegExp(`^${pattern}$`, 'iu').test(name))
  return names.sort().map((name) => join(dirname(path), name))
}

/** Windows shells leave `*.pdf` to the program. A pattern that matches nothing stays, to be reported as missing. */
export function withWildcards(paths: readonly string[], platform = process.platform): string[] {
  return paths.flatMap((path) => {
    if (platform !== 'win32' || !/[*?]/.test(basename(path)) || !existsSync(dirname(path))) return path
    const found = matching(path)
    return found.length > 0 ? found : path
  })
}
