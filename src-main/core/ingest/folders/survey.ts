import { dirname } from 'node:path'
import type { Db } from '../../store/connection'
import { folderIdentity, type WatchedFile, watchedFiles } from '../../store/folders'
import { sourceAt } from '../../store/sources'
import { contentIdOf, type Sighting, sightAll } from '../file-identity'
import { realPathOf, walk } from '../files'
import { isWithin } from '../paths'
import { drivesOf, identityOf, isSameFolder } from './drives'

/** A file changed more lately than this may still be being written. */
export const SETTLE_MS = 1500

type Known = ReturnType<typeof watchedFiles>[number]
export type Present = Sighting & WatchedFile & { folder: string; known?: Known; isSettled: boolean }
export type Survey = { identity: string; folders: string[]; present: Present[]; gone: string[] }

/** The part of a stamp that a copy of the file has too. In library format 1 it was the whole stamp. */
export const sizeAndTime = ({ bytes, modifiedNs }: Sighting) => `${bytes}:${modifiedNs}`

/** Another drive may share a name or a file with this one. It does not hold most of its files unchanged. */
async function areMostlyHere(db: Db, files: readonly Known[], present: ReadonlyMap<string, Present>) {
  let unchanged = 0
  for (const { path, stamp } of files) {
    const file = present.get(path)
    const source = sourceAt(db, path)
    if (!file) continue
    const isUntouched = `${stamp}:`.startsWith(`${sizeAndTime(file)}:`)
    if (isUntouched || (source?.bytes === file.bytes && source.doc === (await contentIdOf(path)))) unchanged++
  }
  return unchanged > files.length / 2
}

/** The known files whose drive is not there to show what has become of them. */
async function filesAway(db: Db, folder: string, known: readonly Known[], present: ReadonlyMap<string, Present>) {
  const away: Known[][] = []
  for (const files of Map.groupBy(known, ({ device, mount }) => `${device} ${mount}`).values()) {
    const { device, mount } = files[0] as Known
    if (!(await isSameFolder(mount ?? folder, device)) && !(await areMostlyHere(db, files, present))) away.push(files)
  }
  return away.flat()
}

/** What a watched folder holds now, and what has gone from it. Null if it is missing, or another is in its place. */
export async function survey(db: Db, home: string, folder: string): Promise<Survey | null> {
  const known = new Map(watchedFiles(db, folder).map((file) => [file.path, file]))
  const identity = await identityOf(folder)
  const { entries, folders } = await walk(folder, new Set([await realPathOf(home)]))
  const unlisted = entries.flatMap((entry) => (typeof entry === 'string' ? [] : entry.path))
  if (!identity || unlisted.includes(folder)) return null

  const drives = await drivesOf(folders)
  const present = (await sightAll(entries.filter((entry) => typeof entry === 'string'))).map(
    (file): Present => ({
      ...file,
      ...(drives.get(dirname(file.path)) ?? { device: identity, mount: null }),
      folder,
      stamp: `${sizeAndTime(file)}:${file.fileId}`,
      known: known.get(file.path),
      isSettled: Math.abs(Date.now() - Number(file.modifiedNs) / 1e6) >= SETTLE_MS,
    }),
  )
  const byPath = new Map(present.map((file) => [file.path, file]))
  const away = new Set(await filesAway(db, folder, [...known.values()], byPath))
  const recorded = folderIdentity(db, folder) ?? ''
  const isBareMountPoint = known.size + present.length === 0 && !(await isSameFolder(folder, recorded))
  const isReplaced = away.values().some(({ path, device }) => device === recorded || byPath.has(path))
  // A drive that is pulled out during the walk would seem to have lost its files.
  if (isBareMountPoint || isReplaced || identity !== (await identityOf(folder))) return null

  const isHidden = (file: Known) => away.has(file) || unlisted.some((path) => isWithin(path, file.path))
  const gone = [...known.values()].filter((file) => !byPath.has(file.path) && !isHidden(file))
  return { identity, folders, present, gone: gone.map(({ path }) => path) }
}
