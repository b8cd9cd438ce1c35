import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { z } from 'zod'
import { PinciteError, textOfError } from '../../../contract/errors'
import { notice } from '../../../contract/notice'
import { KNOWN_ENCODERS } from './catalogue'
import { type InstalledEncoder, MANIFEST_FILE, Manifest, smallFilesOf } from './manifest'

function subfoldersOf(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter((entry) => !entry.isFile() && !entry.name.startsWith('.'))
      .map(({ name }) => join(folder, name))
  } catch {
    return []
  }
}

function manifestAt(path: string): Manifest {
  try {
    return Manifest.parse(JSON.parse(readFileSync(path, 'utf8')))
  } catch (error) {
    const detail = error instanceof z.ZodError ? z.prettifyError(error).replace(/\s+/g, ' ') : textOfError(error)
    throw new PinciteError('file_corrupt', notice('model.badManifest', { path, detail }))
  }
}

/** The encoder that a folder holds whole. One of the catalogue is known by the folder's name, whoever exported it. */
export function encoderIn(folder: string): InstalledEncoder | null {
  const manifest = existsSync(join(folder, MANIFEST_FILE))
    ? manifestAt(join(folder, MANIFEST_FILE))
    : KNOWN_ENCODERS.find(({ source }) => basename(source) === basename(folder))
  const weights = manifest?.weights.map((file) => join(folder, file)).find((path) => existsSync(path))
  const isWhole = manifest && weights && smallFilesOf(manifest).every((file) => existsSync(join(folder, file)))
  return isWhole ? { manifest, folder, weights } : null
}

const firstOfEach = (found: readonly InstalledEncoder[]) =>
  found.filter(({ manifest }, i) => found.findIndex((other) => other.manifest.source === manifest.source) === i)

/** The encoders under these folders, which are laid out as `OWNER/NAME`. One with a faulty manifest is passed over. */
export function installedEncoders(folders: readonly string[]): InstalledEncoder[] {
  const found = folders
    .flatMap(subfoldersOf)
    .flatMap(subfoldersOf)
    .flatMap((folder) => {
      try {
        return encoderIn(folder) ?? []
      } catch {
        return []
      }
    })
  return firstOfEach(found)
}

/** The encoders that a user's folder is, or holds up to two levels down. */
export function encodersAt(folder: string): InstalledEncoder[] {
  const inside = subfoldersOf(folder)
  return firstOfEach([folder, ...inside, ...inside.flatMap(subfoldersOf)].flatMap((each) => encoderIn(each) ?? []))
}
