import type { Services } from '../services'
import { deleteSession, expiredSessions } from '../store/agent-sessions'
import { transaction } from '../store/connection'
import { deleteDiscardedCopies } from './stored-copies'

/** Deletes another agent's session, with its tasks and the files that it uploaded. */
function endSession({ db, config }: Services, session: string): void {
  transaction(db, () => deleteSession(db, session))
  deleteDiscardedCopies(db, config.home)
}

export function endExpiredSessions(services: Services): void {
  for (const session of expiredSessions(services.db, Date.now())) endSession(services, session)
}
