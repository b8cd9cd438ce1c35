import { randomBytes } from 'node:crypto'
import { AgentSettings } from '../../contract/agent'
import type { Handlers } from '../base/calls'
import { resolveScope } from '../library/scope'
import { endExpiredSessions } from '../library/sessions'
import { recentTasks } from '../store/agent-tasks'
import { type Db, transaction } from '../store/connection'
import { getSetting, setSetting } from '../store/settings'
import type { AgentNeeds } from './answerer'

const TASKS_SHOWN = 20

const freshToken = () => randomBytes(24).toString('base64url')

function save(db: Db, settings: AgentSettings): AgentSettings {
  setSetting(db, 'agent', JSON.stringify(settings))
  return settings
}

const settingsOf = (db: Db) =>
  transaction(db, () => {
    const saved = getSetting(db, 'agent')
    return saved ? AgentSettings.parse(JSON.parse(saved)) : save(db, AgentSettings.parse({ token: freshToken() }))
  })

export const agentHandlers = {
  async 'agent.serve'(needs, { token = settingsOf(needs.db).token, ...options }, caller) {
    for (const collection of options.collections) resolveScope(needs.db, { collection })
    const [{ serve }, { Answerer }] = await Promise.all([import('./serve'), import('./answerer')])
    await serve(needs, { ...options, token }, new Answerer(needs, options.collections, caller.signal), caller)
    return null
  },

  'agent.settings'(needs) {
    // The window asks at every start, so sessions expire even if the server never runs again.
    endExpiredSessions(needs.db, needs.config.home)
    return settingsOf(needs.db)
  },

  'agent.configure': ({ db }, { newToken, ...chosen }) =>
    save(db, { ...chosen, token: newToken ? freshToken() : settingsOf(db).token }),

  'agent.tasks': ({ db }) => recentTasks(db, TASKS_SHOWN),
} satisfies Handlers<AgentNeeds>
