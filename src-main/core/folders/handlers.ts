import { resolve } from 'node:path'
import { PinciteError } from '../../contract/errors'
import { importPaths } from '../library/import'
import { isWithin } from '../library/paths'
import type { Handlers, Services } from '../services'
import { transaction } from '../store/connection'
import {
  absorbFolder,
  deleteFolder,
  folderIdentity,
  forgetWatchedFiles,
  listFolders,
  saveFolder,
} from '../store/folders'
import { identityOf } from './drives'
import { announceFolders, follow, syncOnce } from './follow'

async function watchFolder(services: Services, path: string): Promise<null> {
  const identity = await identityOf(path)
  if (!identity) throw new PinciteError('file_missing', `There is no folder ${path}.`)
  const { db } = services
  const watched = listFolders(db)
  const others = watched.filter((folder) => folder.path !== path)
  const outer = others.find((other) => !other.paused && isWithin(other.path, path))
  if (outer) throw new PinciteError('usage', `It is already watched, as part of ${outer.path}.`)
  transaction(db, () => {
    // The user vouches for whatever is there now. The documents of the drive that is away stay in the library.
    if (watched.some((folder) => folder.path === path && !folder.available)) forgetWatchedFiles(db, path)
    saveFolder(db, path, identity)
    for (const other of others.filter((one) => isWithin(path, one.path) || isWithin(one.path, path)))
      absorbFolder(db, other.path, path)
  })
  return announceFolders(services)
}

export const folderHandlers = {
  'folders.add': (services, { path }) => watchFolder(services, resolve(path)),

  'folders.resume'(services, { path }) {
    if (folderIdentity(services.db, path) === null) throw new PinciteError('not_found', `${path} is not watched.`)
    return watchFolder(services, path)
  },

  'folders.remove'(services, { path }) {
    if (!deleteFolder(services.db, resolve(path)))
      throw new PinciteError('not_found', `${resolve(path)} is not watched.`)
    return announceFolders(services)
  },

  async 'folders.retry'(services, { path, ...options }, caller) {
    const isKnown = listFolders(services.db).some(
      ({ paused, failures }) => !paused && failures.some((failure) => failure.path === path),
    )
    if (!isKnown) throw new PinciteError('not_found', `${path} is not watched.`)
    await importPaths(services, [path], options, caller)
    return null
  },

  'folders.list': ({ db }) => listFolders(db),

  async 'folders.sync'(services, input, caller) {
    await (input.follow ? follow : syncOnce)(services, caller)
    return null
  },
} satisfies Partial<Handlers>
