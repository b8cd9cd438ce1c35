import type { Services } from '../services'
import { deleteSession, expiredSessions, uploadsOf } from '../store/agent-sessions'
import { transaction } from '../store/connection'
import { deleteCopy } from './stored-copies'

/** Deletes another agent's session, with its tasks and the files that it uploaded. */
export function endSession({ db, config }: Services, session: string): void {
  // The copies go first: after a crash in between, the session is still there to be ended again.
  for (const id of uploadsOf(db, session)) deleteCopy(config.home, id)
  transaction(db, () => deleteSession(db, session))
}

export function endExpiredSessions(services: Services): void {
  for (const session of expiredSessions(services.db, Date.now())) endSession(services, session)
}
