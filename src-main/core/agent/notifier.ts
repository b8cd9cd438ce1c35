import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import type { StreamResponse, Task } from '@a2a-js/sdk'
import { V03PushNotificationSerializer } from '@a2a-js/sdk/compat/v0_3/server'
import { RequestMalformedError } from '@a2a-js/sdk/errors'
import { type PushNotificationSender, type ServerCallContext, V1PushNotificationSerializer } from '@a2a-js/sdk/server'
import { unbracketed } from '../network/addresses'
import { Outbound } from '../network/outbound'
import { allowingHosts } from '../network/socket-guard'
import { type WebhookRow, webhooksOf } from '../store/agent-tasks'
import type { Db } from '../store/connection'
import { taskToWire } from './first-dialect/shapes'
import { Signer } from './first-dialect/signer'
import { isProgress, stateName } from './status'
import { configOf, webhookUrl } from './webhooks'

const TIMEOUT_MS = 10_000
/** The waits before each attempt. */
const ATTEMPTS_MS = [0, 500, 4000]
const CLOSE_WAIT_MS = 1000
const SERIALIZERS = { '0.3': new V03PushNotificationSerializer(), '1.0': new V1PushNotificationSerializer() }

type Init = { method?: string; body?: string; headers?: Record<string, string> }

const mayPass = (status: number) => status >= 500 || status === 408 || status === 429

/** Posts a task's changes to its webhooks, in order, each in the dialect that registered it. */
export class Notifier implements PushNotificationSender {
  readonly signer = new Signer()
  readonly #db: Db
  readonly #hosts: readonly string[]
  readonly #outbound: Outbound
  readonly #closing = new AbortController()
  readonly #queues = new Map<string, { news: string; sent: Promise<unknown> }>()

  constructor(db: Db, home: string, listedHosts: readonly string[]) {
    this.#outbound = new Outbound(home)
    this.#db = db
    this.#hosts = listedHosts
  }

  async send(item: StreamResponse, _context: ServerCallContext, task?: Task): Promise<void> {
    const isArtifact = item.payload?.$case === 'artifactUpdate'
    if (!task || (!isArtifact && task.status?.message && isProgress(task.status.message))) return
    const news = isArtifact ? randomUUID() : stateName(task.status?.state)
    for (const webhook of webhooksOf(this.#db, task.id)) {
      const key = `${task.id} ${webhook.id}`
      const earlier = this.#queues.get(key)
      // The earlier dialects post the whole task, so its final state brings the artifact. A cancel is reported twice.
      if ((isArtifact && webhook.dialect !== '1.0') || earlier?.news === news) continue
      const payload = this.#serialize(webhook, item, task)
      const sent: Promise<unknown> = Promise.resolve(earlier?.sent)
        .then(() => this.#deliver(webhook, payload))
        .catch(() => {})
        .then(() => this.#queues.get(key)?.sent === sent && this.#queues.delete(key))
      this.#queues.set(key, { news, sent })
    }
  }

  /** A2A 0.1 has a webhook prove that it wants notifications, by echoing a token. */
  async challenge(address: string): Promise<void> {
    const url = webhookUrl(address, this.#hosts)
    const token = randomUUID()
    url.searchParams.set('validationToken', token)
    const isEchoed = await this.#fetch(url, {})
      .then(async (response) => {
        let echo = ''
        for await (const chunk of response.body ?? []) {
          echo += Buffer.from(chunk).toString()
          if (echo.length > token.length) break
        }
        return response.ok && echo === token
      })
      .catch(() => false)
    if (!isEchoed) throw new RequestMalformedError('The webhook did not echo its validationToken.')
  }

  async close(): Promise<void> {
    const sent = Promise.all([...this.#queues.values()].map((queue) => queue.sent))
    await Promise.race([sent, sleep(CLOSE_WAIT_MS, undefined, { ref: false })])
    this.#closing.abort()
    await this.#outbound.close()
  }

  #serialize({ dialect }: WebhookRow, item: StreamResponse, task: Task): { body: string; contentType: string } {
    if (dialect !== '0.1') return SERIALIZERS[dialect].serialize(item, task)
    return { body: JSON.stringify(taskToWire(this.#db, task)), contentType: 'application/json' }
  }

  async #deliver(webhook: WebhookRow, { body, contentType }: { body: string; contentType: string }): Promise<void> {
    const { url: address, token, authentication } = configOf(webhook)
    // The user may have struck the host off the list since it was registered.
    const url = webhookUrl(address, this.#hosts)
    const given = authentication?.credentials && `${authentication.scheme || 'Bearer'} ${authentication.credentials}`
    const authorization = webhook.dialect === '0.1' ? `Bearer ${await this.signer.sign(body)}` : given
    const headers = {
      'content-type': contentType,
      ...(authorization && { authorization }),
      ...(token && { 'x-a2a-notification-token': token }),
    }
    for (const wait of ATTEMPTS_MS) {
      await sleep(wait, undefined, { signal: this.#closing.signal })
      const response = await this.#fetch(url, { method: 'POST', body, headers }).catch(() => null)
      await response?.body?.cancel()
      if (response && !mayPass(response.status)) return
    }
  }

  #fetch(url: URL, init: Init): Promise<Response> {
    const signal = AbortSignal.any([this.#closing.signal, AbortSignal.timeout(TIMEOUT_MS)])
    return allowingHosts(
      (host) => unbracketed(host) === unbracketed(url.hostname),
      () => this.#outbound.fetch('webhook', url.href, { ...init, signal }),
    )
  }
}
