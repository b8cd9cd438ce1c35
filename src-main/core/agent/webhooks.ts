import { randomUUID } from 'node:crypto'
import { TaskPushNotificationConfig } from '@a2a-js/sdk'
import { RequestMalformedError } from '@a2a-js/sdk/errors'
import type { PushNotificationStore } from '@a2a-js/sdk/server'
import { isLoopback } from '../network/addresses'
import { deleteWebhook, saveWebhook, type WebhookRow, webhooksOf } from '../store/agent-tasks'
import type { Db } from '../store/connection'
import { MAX_WEBHOOKS_PER_TASK } from './limits'
import { dialectOf } from './task-store'

/** The id of a task's first webhook if the client gave none, and the one meant by a request that names none. */
export const FIRST_WEBHOOK = 'default'
const HEADER_TEXT = /^[ -~]*$/

export const configOf = ({ config }: WebhookRow) => TaskPushNotificationConfig.fromJSON(JSON.parse(config))

/** The address, if a notification may go there. */
export function webhookUrl(address: string, listedHosts: readonly string[]): URL {
  const url = URL.parse(address)
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new RequestMalformedError('A webhook needs an http or https URL with no user name.')
  }
  if (isLoopback(url.hostname) || listedHosts.includes(url.hostname)) return url
  throw new RequestMalformedError(
    `Push notifications go only to loopback and to hosts that the user has listed, not to ${url.hostname}.`,
  )
}

export function webhookStore(db: Db, listedHosts: readonly string[]): PushNotificationStore {
  return {
    async save(task, context, config) {
      webhookUrl(config.url, listedHosts)
      const { token, authentication } = config
      if (![token, authentication?.scheme, authentication?.credentials].every((text) => HEADER_TEXT.test(text ?? ''))) {
        throw new RequestMalformedError('A webhook’s token and credentials are printable ASCII.')
      }
      // The SDK replies with this same object.
      const known = webhooksOf(db, task)
      config.id ||= known.length === 0 ? FIRST_WEBHOOK : randomUUID()
      if (known.filter(({ id }) => id !== config.id).length >= MAX_WEBHOOKS_PER_TASK) {
        throw new RequestMalformedError(`A task has at most ${MAX_WEBHOOKS_PER_TASK} webhooks.`)
      }
      saveWebhook(db, {
        task,
        id: config.id,
        dialect: dialectOf(context),
        config: JSON.stringify(TaskPushNotificationConfig.toJSON(config)),
      })
    },
    load: async (task) => webhooksOf(db, task).map(configOf),
    delete: async (task, _context, id) => deleteWebhook(db, task, id || FIRST_WEBHOOK),
  }
}
