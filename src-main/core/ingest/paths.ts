import path from 'node:path'

/** Whether `inner` is the folder or lies under it. Unlike a test of prefixes, it holds for `D:\` and ignores case on Windows. */
export function isWithin(folder: string, inner: string, { relative, isAbsolute, sep } = path): boolean {
  const way = relative(folder, inner)
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way)
}
