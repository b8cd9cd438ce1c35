import { resolve } from 'node:path'
import { PinciteError } from '../../../contract/errors'
import { notice } from '../../../contract/notice'
import type { Handlers } from '../../base/calls'
import { transaction } from '../../store/connection'
import {
  absorbFolder,
  deleteFolder,
  folderIdentity,
  forgetWatchedFiles,
  listFolders,
  saveFolder,
} from '../../store/folders'
import { importPaths } from '../import'
import type { FolderNeeds } from '../needs'
import { isWithin, pathOnDisk } from '../paths'
import { identityOf } from './drives'
import { announceFolders, follow, syncOnce } from './follow'

async function watchFolder(needs: FolderNeeds, path: string): Promise<null> {
  const identity = await identityOf(path)
  if (!identity) throw new PinciteError('file_missing', notice('folder.missing', { path }))
  const { db } = needs
  const watched = listFolders(db)
  const others = watched.filter((folder) => folder.path !== path)
  const outer = others.find((other) => !other.paused && isWithin(other.path, path))
  if (outer) throw new PinciteError('usage', notice('folder.watchedAlready', { path: outer.path }))
  transaction(db, () => {
    // The user vouches for whatever is there now. The documents of the drive that is away stay in the library.
    if (watched.some((folder) => folder.path === path && !folder.available)) forgetWatchedFiles(db, path)
    saveFolder(db, path, identity)
    for (const other of others.filter((one) => isWithin(path, one.path) || isWithin(one.path, path)))
      absorbFolder(db, other.path, path)
  })
  return announceFolders(needs)
}

export const folderHandlers = {
  'folders.add': (needs, { path }) => watchFolder(needs, pathOnDisk(path)),

  'folders.resume'(needs, { path }) {
    if (folderIdentity(needs.db, path) === null)
      throw new PinciteError('not_found', notice('folder.notWatched', { path }))
    return watchFolder(needs, path)
  },

  'folders.remove'(needs, { path }) {
    if (!deleteFolder(needs.db, resolve(path)) && !deleteFolder(needs.db, pathOnDisk(path)))
      throw new PinciteError('not_found', notice('folder.notWatched', { path: resolve(path) }))
    return announceFolders(needs)
  },

  async 'folders.retry'(needs, { path, ...options }, caller) {
    const isKnown = listFolders(needs.db).some(
      ({ paused, failures }) => !paused && failures.some((failure) => failure.path === path),
    )
    if (!isKnown) throw new PinciteError('not_found', notice('folder.notWatched', { path }))
    await importPaths(needs, [path], options, caller)
    return null
  },

  'folders.list': ({ db }) => listFolders(db),

  async 'folders.sync'(needs, input, caller) {
    await (input.follow ? follow : syncOnce)(needs, caller)
    return null
  },
} satisfies Handlers<FolderNeeds>
