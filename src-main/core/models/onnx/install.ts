import { randomUUID } from 'node:crypto'
import { existsSync, mkdirSync, rmSync, statSync } from 'node:fs'
import { copyFile } from 'node:fs/promises'
import { dirname, join, relative } from 'node:path'
import { PinciteError, reasonOf } from '../../../contract/errors'
import { type Notice, notice } from '../../../contract/notice'
import type { Caller } from '../../base/calls'
import { requireSpace } from '../../base/disk-space'
import { moveFile } from '../../base/move-file'
import type { WorkerPool } from '../../workers/pool'
import { downloadFromHub, type HubAccess } from '../hub'
import { encoderIn, installedEncoders } from './files'
import { TRIAL_JOB } from './jobs'
import { type InstalledEncoder, MANIFEST_FILE, type Manifest, smallFilesOf } from './manifest'

/** ONNX itself holds no more in one file. */
const MOST_FILE_BYTES = 2 ** 31

/** Hidden, so that what is in it counts as no model yet. */
const stagingIn = (into: string, source: string) => join(into, '.downloads', source)

/** A model takes the place of the one before it only once it has been seen to run. */
async function putInPlace(workers: WorkerPool, source: string, into: string, { signal, emit }: Caller): Promise<void> {
  const staged = stagingIn(into, source)
  const target = join(into, source)
  const earlier = `${staged}.${randomUUID()}`
  emit({ type: 'progress', label: notice('step.tryingModel', { name: source }), done: 0, total: 1 })
  try {
    const encoder = encoderIn(staged)
    if (!encoder) throw new Error('a file is missing')
    await workers.run(TRIAL_JOB, encoder, { signal })
  } catch (error) {
    signal.throwIfAborted()
    rmSync(staged, { recursive: true, force: true })
    const said = reasonOf(error)
    const reason = said.code === 'model.cannotLoad' ? (said.values.reason ?? said) : said
    throw new PinciteError('model_failed', notice('model.notAdded', { name: source, reason }))
  }
  mkdirSync(dirname(target), { recursive: true })
  if (existsSync(target)) moveFile(target, earlier)
  moveFile(staged, target)
  rmSync(earlier, { recursive: true, force: true })
}

async function downloadEncoder(
  access: HubAccess & { workers: WorkerPool },
  manifest: Manifest,
  into: string,
  caller: Caller,
) {
  const { source, revision, weights } = manifest
  for (const file of [...smallFilesOf(manifest), ...weights.slice(0, 1)]) {
    const target = join(stagingIn(into, source), file)
    if (existsSync(target)) continue
    await downloadFromHub(access, { repository: source, revision, file, mostBytes: MOST_FILE_BYTES }, target, caller)
  }
  await putInPlace(access.workers, source, into, caller)
}

/** Fetches those of the encoders that `into` lacks. One that fails does not stop the others. */
export async function downloadEncoders(
  access: HubAccess & { workers: WorkerPool },
  manifests: readonly Manifest[],
  into: string,
  caller: Caller,
): Promise<void> {
  const present = installedEncoders([into]).map(({ manifest }) => manifest.source)
  const reason: Notice[] = []
  for (const manifest of manifests.filter(({ source }) => !present.includes(source))) {
    await downloadEncoder(access, manifest, into, caller).catch((error) => {
      caller.signal.throwIfAborted()
      reason.push(notice('about', { name: manifest.source, reason: reasonOf(error) }))
    })
  }
  if (reason.length > 0) throw new PinciteError('download_failed', notice('download.searchGoesOn', { reason }))
}

export async function copyEncoder(
  workers: WorkerPool,
  { manifest, folder, weights }: InstalledEncoder,
  into: string,
  caller: Caller,
): Promise<void> {
  const staged = stagingIn(into, manifest.source)
  const files = [...smallFilesOf(manifest), relative(folder, weights), MANIFEST_FILE]
  rmSync(staged, { recursive: true, force: true })
  mkdirSync(staged, { recursive: true, mode: 0o700 })
  requireSpace(staged, statSync(weights).size)
  for (const file of files.filter((name) => existsSync(join(folder, name)))) {
    mkdirSync(dirname(join(staged, file)), { recursive: true })
    await copyFile(join(folder, file), join(staged, file))
  }
  await putInPlace(workers, manifest.source, into, caller)
}
