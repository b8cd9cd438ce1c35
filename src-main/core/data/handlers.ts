import { rm } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { PinciteError, toProblem } from '../../contract/errors'
import { announceFolders } from '../folders/follow'
import { deleteCopy } from '../library/stored-copies'
import type { Handlers } from '../services'
import { getSetting, setSetting } from '../store/settings'
import { allDocumentIds, eraseAll, replaceWith, withSnapshot } from '../store/snapshots'
import { automaticBackups, backUp, copyStoredFiles, DATABASE_FILE, deleteAutomaticBackups } from './backups'

/** Where text is sent is chosen on this machine, never by a backup. */
const THIS_MACHINES_SETTINGS = ['ollamaServer', 'agent'] as const

export const dataHandlers = {
  async 'data.backup'({ db, config }, { path }, caller) {
    try {
      return { path: await backUp(db, config.home, resolve(path), caller) }
    } catch (error) {
      caller.signal.throwIfAborted()
      throw new PinciteError('file_denied', `The backup could not be written (${toProblem(error).message}).`)
    }
  },

  async 'data.restore'(services, { path }, caller) {
    const { db, config } = services
    await withSnapshot(join(resolve(path), DATABASE_FILE), async (snapshot) => {
      await backUp(db, config.home, automaticBackups(config.home), caller)
      const [before, after] = [allDocumentIds(db), new Set(allDocumentIds(snapshot))]
      const kept = THIS_MACHINES_SETTINGS.map((key) => [key, getSetting(db, key)] as const)
      await copyStoredFiles([...after], resolve(path), config.home, caller)
      await replaceWith(db, snapshot)
      for (const [key, value] of kept) setSetting(db, key, value)
      for (const id of before.filter((known) => !after.has(known))) deleteCopy(config.home, id)
    })
    return announceFolders(services)
  },

  async 'data.erase'(services) {
    eraseAll(services.db)
    await rm(join(services.config.home, 'files'), { recursive: true, force: true })
    deleteAutomaticBackups(services.config.home)
    return announceFolders(services)
  },
} satisfies Partial<Handlers>
