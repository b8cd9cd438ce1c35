import { randomBytes } from 'node:crypto'
import { AgentSettings } from '../../contract/agent'
import { resolveScope } from '../library/scope'
import { endExpiredSessions } from '../library/sessions'
import type { Handlers } from '../services'
import { recentTasks } from '../store/agent-tasks'
import { type Db, transaction } from '../store/connection'
import { getSetting, setSetting } from '../store/settings'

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
  async 'agent.serve'(services, { token = settingsOf(services.db).token, ...options }, caller) {
    for (const collection of options.collections) resolveScope(services.db, { collection })
    const [{ serve }, { Answerer }] = await Promise.all([import('./serve'), import('./answerer')])
    await serve(services, { ...options, token }, new Answerer(services, options.collections, caller.signal), caller)
    return null
  },

  'agent.settings'(services) {
    // The window asks at every start, so sessions expire even if the server never runs again.
    endExpiredSessions(services)
    return settingsOf(services.db)
  },

  'agent.configure': ({ db }, { newToken, ...chosen }) =>
    save(db, { ...chosen, token: newToken ? freshToken() : settingsOf(db).token }),

  'agent.tasks': ({ db }) => recentTasks(db, TASKS_SHOWN),
} satisfies Partial<Handlers>
