import { deleteDiscardedCopies } from '../ingest/stored-copies'
import { deleteSession, expiredSessions } from '../store/agent-sessions'
import { type Db, transaction } from '../store/connection'

/** Deletes other agents' sessions that have gone unused, with their tasks and the files that they uploaded. */
export function endExpiredSessions(db: Db, home: string): void {
  for (const session of expiredSessions(db, Date.now())) {
    transaction(db, () => deleteSession(db, session))
    deleteDiscardedCopies(db, home)
  }
}
