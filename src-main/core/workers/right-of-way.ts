import { join } from 'node:path'
import { shareLock, tryLock } from '../store/lock'

// Questions come first. Each shares a lock while it runs, so that background work in any process can see it and rest.

export const POLL_MS = 40
/** However many questions come, background work gets its turn, so an import never stalls. */
const TURNS_MS = { rest: 30_000, work: 5000 }

const lockIn = (home: string) => join(home, 'questions.lock')

export function asQuestion<T>(home: string, work: () => Promise<T>): Promise<T> {
  const release = shareLock(lockIn(home))
  return work().finally(release)
}

/** Does `work` while no question can start. False if one is running, and then it is not done. */
export function betweenQuestions(home: string, work: () => void = () => {}): boolean {
  const release = tryLock(lockIn(home))
  try {
    if (release) work()
    return release !== null
  } finally {
    release?.()
  }
}

/** Gives a function that says whether background work should rest just now. */
export function restingFor(home: string, now = Date.now): () => boolean {
  let restingSince: number | null = null
  let freeUntil = 0
  return () => {
    if (now() < freeUntil) return false
    restingSince ??= now()
    const isClear = betweenQuestions(home)
    if (!isClear && now() - restingSince < TURNS_MS.rest) return true
    freeUntil = now() + (isClear ? POLL_MS : TURNS_MS.work)
    restingSince = null
    return false
  }
}
