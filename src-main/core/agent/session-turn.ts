import type { Answer } from '../../contract/answer'
import type { Caller } from '../base/calls'
import { answerTurn } from '../chat/answer-turn'
import type { AskNeeds } from '../chat/asking'
import { exchangeOf } from '../chat/history'
import { recordQuote, sessionHistory, setSessionHistory, uploadsOf } from '../store/agent-sessions'
import { collectionMembers } from '../store/collections'
import { transaction } from '../store/connection'
import type { Inquiry } from './message'

const MESSAGES_KEPT = 40

/** One turn of the window's workflow, over the session's own files and the shared collections and nothing else. */
export async function answerInSession(
  needs: AskNeeds,
  session: string,
  collections: readonly string[],
  { question, files, mode }: Inquiry,
  caller: Caller,
): Promise<Answer> {
  const { db } = needs
  const docIds = [
    ...new Set([...uploadsOf(db, session), ...collections.flatMap((name) => collectionMembers(db, name))]),
  ]
  const history = sessionHistory(db, session)
  const attachments = files.map((file) => ({ ...file, session }))
  const answer = await answerTurn(needs, { question, mode, history, docIds, attachments }, caller)
  // The workflow keeps what was written before a stop, but a cancelled task has no answer.
  caller.signal.throwIfAborted()
  transaction(db, () => {
    if (question) setSessionHistory(db, session, [...history, ...exchangeOf(question, answer)].slice(-MESSAGES_KEPT))
    for (const { docId } of [...answer.citations, ...answer.nearest]) recordQuote(db, session, docId)
  })
  return answer
}
