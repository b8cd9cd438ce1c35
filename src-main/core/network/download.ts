import { createHash } from 'node:crypto'
import { createReadStream, createWriteStream, mkdirSync, rmSync, statSync } from 'node:fs'
import { basename, dirname } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { setTimeout as sleep } from 'node:timers/promises'
import { PinciteError, reasonOf } from '../../contract/errors'
import { type Notice, notice, verbatim } from '../../contract/notice'
import { formatBytes } from '../../contract/wording'
import { requireSpace } from '../base/disk-space'
import { moveFile } from '../base/move-file'
import { tryLock } from '../store/lock'
import type { Outbound } from './outbound'
import { type RemoteFile, requestFile } from './remote-file'

/** Tries in a row that get no further than an earlier one. */
const FRUITLESS_TRIES = 3
const REPORT_EVERY_MS = 100

export type Download = RemoteFile & {
  target: string
  mostBytes: number
  /** How long the server may be silent. Tries are spaced by a small part of it. */
  patienceMs: number
  signal: AbortSignal
  onProgress(done: number, total: number): void
}

/** A failure that another try would meet again. */
const final = (reason: Notice) => new PinciteError('download_failed', reason)

const sizeOf = (path: string) => statSync(path, { throwIfNoEntry: false })?.size ?? 0

async function hasDigest(path: string, digest: string): Promise<boolean> {
  const hash = digest.length === 64 ? createHash('sha256') : createHash('sha1').update(`blob ${sizeOf(path)}\0`)
  for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 22 })) hash.update(chunk)
  return hash.digest('hex') === digest
}

function startOver(part: string): never {
  rmSync(part, { force: true })
  throw new Error('the server would not go on from where it had stopped')
}

async function tryOnce(outbound: Outbound, download: Download, part: string, stall: NodeJS.Timeout): Promise<void> {
  const { signal, mostBytes, onProgress } = download
  const { response, digest, bytes } = await requestFile(outbound, download, sizeOf(part), signal)
  const { status, body } = response
  const isResumed = status === 206
  // Without a hash, nothing would show that the two parts are of one file.
  if (status === 416 || (isResumed && !digest)) startOver(part)
  if (status >= 500 || status === 408 || status === 429) throw new Error(`HTTP ${status}`)
  if (!response.ok || !body) throw final(verbatim(`HTTP ${status}`))
  const tooLarge = () =>
    final(notice('download.tooLarge', { limit: formatBytes(bytes && bytes < mostBytes ? bytes : mostBytes) }))
  if (bytes && bytes > mostBytes) throw tooLarge()

  let done = isResumed ? sizeOf(part) : 0
  let reportedAt = 0
  requireSpace(dirname(part), (bytes ?? 0) - done)
  async function* counted(chunks: AsyncIterable<Uint8Array>) {
    for await (const chunk of chunks) {
      stall.refresh()
      done += chunk.length
      if (done > (bytes ?? mostBytes)) throw tooLarge()
      yield chunk
      if (Date.now() - reportedAt < REPORT_EVERY_MS && done !== bytes) continue
      reportedAt = Date.now()
      onProgress(done, bytes ?? done)
    }
  }
  await pipeline(counted(body), createWriteStream(part, { flags: isResumed ? 'a' : 'w', flush: true }))
  clearTimeout(stall)
  if (bytes && done < bytes) throw new Error('the connection ended')
  if (!digest || (await hasDigest(part, digest))) return
  if (isResumed) startOver(part)
  throw final(notice('download.corrupt'))
}

async function tryUntilWhole(outbound: Outbound, download: Download, part: string): Promise<void> {
  const { signal, patienceMs } = download
  let furthest = sizeOf(part)
  let fruitless = 0
  for (;;) {
    const ending = new AbortController()
    const stall = setTimeout(() => ending.abort(new Error('it made no progress')), patienceMs)
    try {
      return await tryOnce(outbound, { ...download, signal: AbortSignal.any([signal, ending.signal]) }, part, stall)
    } catch (error) {
      signal.throwIfAborted()
      if (error instanceof PinciteError && /^download\.(?:corrupt|tooLarge)$/.test(error.notice.code))
        rmSync(part, { force: true })
      fruitless = sizeOf(part) > furthest ? 0 : fruitless + 1
      furthest = Math.max(furthest, sizeOf(part))
      if (error instanceof PinciteError || fruitless >= FRUITLESS_TRIES) throw error
    } finally {
      clearTimeout(stall)
      ending.abort()
    }
    await sleep((patienceMs / 60) * 2 ** fruitless, undefined, { signal })
  }
}

/** Streams a file to `target`, which appears whole and verified or not at all. A later call goes on with what was left. */
export async function downloadFile(outbound: Outbound, download: Download): Promise<void> {
  const { target, signal } = download
  const part = `${target}.part`
  const lock = `${target}.lock`
  const name = basename(target)
  mkdirSync(dirname(target), { recursive: true, mode: 0o700 })
  const release = tryLock(lock)
  if (!release) throw final(notice('download.underWay', { name }))
  try {
    await tryUntilWhole(outbound, download, part)
    moveFile(part, target)
  } catch (error) {
    signal.throwIfAborted()
    const reason = reasonOf(error instanceof TypeError ? (error.cause ?? error) : error)
    throw new PinciteError('download_failed', notice('download.failed', { name, reason }), { cause: error })
  } finally {
    release()
    rmSync(lock, { force: true })
  }
}
