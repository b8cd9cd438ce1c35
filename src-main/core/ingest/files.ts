import { readdir, readFile, realpath, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { PinciteError, reasonOf, toProblem } from '../../contract/errors'
import type { FileFailure } from '../../contract/library'
import { notice } from '../../contract/notice'
import { checkSize } from '../formats/limits'
import { pathOnDisk } from './paths'

/** Hidden files, Office lock files, unfinished downloads and the system's own. */
const NOT_DOCUMENTS =
  /^\.|^~\$|\.(?:part|crdownload|tmp)$|^(?:Thumbs\.db|desktop\.ini|\$RECYCLE\.BIN|System Volume Information|node_modules)$/i

function explain(error: unknown): PinciteError {
  if (error instanceof PinciteError) return error
  const { code } = error as NodeJS.ErrnoException
  if (code === 'ENOENT' || code === 'ENOTDIR') return new PinciteError('file_missing', notice('file.missing'))
  if (code === 'EACCES' || code === 'EPERM') return new PinciteError('file_denied', notice('file.denied'))
  if (code === 'EBUSY') return new PinciteError('file_locked', notice('file.locked'))
  return new PinciteError('file_denied', notice('file.unreadable', { reason: reasonOf(error) }), { cause: error })
}

export async function readUserFile(path: string): Promise<Buffer> {
  try {
    const entry = await stat(path)
    // A pipe or a device could block for ever.
    if (!entry.isFile())
      throw new PinciteError('file_unsupported', notice(entry.isDirectory() ? 'file.isFolder' : 'file.notOrdinary'))
    checkSize(entry.size)
    return await readFile(path)
  } catch (error) {
    throw explain(error)
  }
}

/** What is under a path, in order, with a failure in place of each thing that cannot be listed. */
export type Listing = { entries: (string | FileFailure)[]; folders: string[] }

/** `entered` holds the real paths of folders not to enter again, which also ends a loop of links. */
export async function walk(root: string, entered: Set<string>): Promise<Listing> {
  const listing: Listing = { entries: [], folders: [] }
  async function visit(path: string): Promise<void> {
    try {
      if (!(await stat(path)).isDirectory()) return void listing.entries.push(path)
      const real = await realpath(path)
      if (entered.has(real)) return
      entered.add(real)
      listing.folders.push(path)
      const names = (await readdir(path, { withFileTypes: true })).filter(({ name }) => !NOT_DOCUMENTS.test(name))
      // Links come last, so that a folder is found under its own name first.
      names.sort((a, b) => Number(a.isSymbolicLink()) - Number(b.isSymbolicLink()) || (a.name < b.name ? -1 : 1))
      for (const entry of names) {
        if (entry.isFile()) listing.entries.push(join(path, entry.name))
        else await visit(join(path, entry.name))
      }
    } catch (error) {
      const isDeadLink = path !== root && /ENOENT|ELOOP/.test(String((error as NodeJS.ErrnoException).code))
      if (!isDeadLink) listing.entries.push({ path, error: toProblem(explain(error)) })
    }
  }
  await visit(root)
  return listing
}

export const realPathOf = (path: string) => realpath(path).catch(() => path)

/** The files that these paths name or hold. */
export async function expandPaths(paths: readonly string[], skipFolder: string): Promise<Listing['entries']> {
  const entered = new Set([await realPathOf(skipFolder)])
  const found: Listing['entries'][] = []
  for (const path of paths.map(pathOnDisk)) {
    const isRepeat = entered.has(await realPathOf(path))
    const { entries } = await walk(path, entered)
    found.push(
      entries.length > 0 || isRepeat
        ? entries
        : [{ path, error: { code: 'file_empty', message: notice('folder.empty') } }],
    )
  }
  return [...new Set(found.flat())]
}
