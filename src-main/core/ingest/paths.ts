import { lstatSync, realpathSync } from 'node:fs'
import path from 'node:path'

/** Whether `inner` is the folder or lies under it. Unlike a test of prefixes, it holds for `D:\` and ignores case on Windows. */
export function isWithin(folder: string, inner: string, { relative, isAbsolute, sep } = path): boolean {
  const way = relative(folder, inner)
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way)
}

function nameOnDisk(absolute: string): string {
  try {
    // A link's real name is that of its target.
    return path.basename(lstatSync(absolute).isSymbolicLink() ? absolute : realpathSync.native(absolute))
  } catch {
    return path.basename(absolute)
  }
}

/** A path in full, in the letter case that the disk has. On Windows and macOS, other cases name the same file. */
export function pathOnDisk(given: string): string {
  const absolute = path.resolve(given)
  const folder = path.dirname(absolute)
  if (folder === absolute) return absolute.replace(/^[a-z]:/, (drive) => drive.toUpperCase())
  const typed = path.basename(absolute)
  const real = nameOnDisk(absolute)
  return path.join(pathOnDisk(folder), real.toLowerCase() === typed.toLowerCase() ? real : typed)
}
