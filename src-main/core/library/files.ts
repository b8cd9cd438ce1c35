import { readdir, readFile, realpath, stat } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { PinciteError, toProblem } from '../../contract/errors'
import type { FileFailure } from '../../contract/library'
import { MAX_FILE_BYTES } from '../formats/limits'

/** Hidden files, Office lock files, unfinished downloads and the system's own. */
const NOT_DOCUMENTS = /^\.|^~\$|\.(?:part|crdownload|tmp)$|^(?:Thumbs\.db|desktop\.ini|node_modules)$/i

function explain(error: unknown): PinciteError {
  if (error instanceof PinciteError) return error
  const { code } = error as NodeJS.ErrnoException
  if (code === 'ENOENT' || code === 'ENOTDIR')
    return new PinciteError('file_missing', 'There is no such file or folder.')
  if (code === 'EACCES' || code === 'EPERM')
    return new PinciteError('file_denied', 'You do not have permission to read it.')
  if (code === 'EBUSY')
    return new PinciteError('file_locked', 'Another program has locked it. Close that program and try again.')
  return new PinciteError('file_denied', `It cannot be read (${toProblem(error).message}).`)
}

export function checkSize(bytes: number): void {
  if (bytes <= MAX_FILE_BYTES) return
  throw new PinciteError(
    'file_too_large',
    `The file is ${Math.ceil(bytes / 2 ** 20)} MB. The limit is ${MAX_FILE_BYTES / 2 ** 20} MB.`,
  )
}

export async function readUserFile(path: string): Promise<Buffer> {
  try {
    const entry = await stat(path)
    // A pipe or a device could block for ever.
    if (!entry.isFile())
      throw new PinciteError(
        'file_unsupported',
        `It is ${entry.isDirectory() ? 'a folder, ' : ''}not an ordinary file.`,
      )
    checkSize(entry.size)
    return await readFile(path)
  } catch (error) {
    throw explain(error)
  }
}

/** The files that these paths name or hold, in order, with a failure in place of each that cannot be listed. */
export async function expandPaths(paths: readonly string[], skipFolder: string): Promise<(string | FileFailure)[]> {
  const found: (string | FileFailure)[] = []
  // Holding real paths, this also ends a loop of links.
  const entered = new Set([await realpath(skipFolder).catch(() => skipFolder)])

  async function visit(path: string): Promise<void> {
    try {
      if (!(await stat(path)).isDirectory()) return void found.push(path)
      const real = await realpath(path)
      if (entered.has(real)) return
      entered.add(real)
      for (const name of (await readdir(path)).sort()) if (!NOT_DOCUMENTS.test(name)) await visit(join(path, name))
    } catch (error) {
      found.push({ path, error: toProblem(explain(error)) })
    }
  }

  for (const path of paths.map((given) => resolve(given))) {
    const before = found.length
    const isRepeat = entered.has(await realpath(path).catch(() => path))
    await visit(path)
    if (found.length === before && !isRepeat)
      found.push({ path, error: { code: 'file_empty', message: 'The folder holds no files.' } })
  }
  return [...new Set(found)]
}
