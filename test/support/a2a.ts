import { randomUUID } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { basename } from 'node:path'

const base64 = (content) => Buffer.from(content).toString('base64')

export const fileAt = (path) => ({ [basename(path)]: readFileSync(path) })

/** What differs between the dialects, so that one test can run in all three. States and parts are read as 0.3 has them. */
const DIALECTS = {
  '1.0': {
    headers: { 'a2a-version': '1.0' },
    names: {
      send: 'SendMessage',
      stream: 'SendStreamingMessage',
      get: 'GetTask',
      cancel: 'CancelTask',
      follow: 'SubscribeToTask',
    },
    text: (text) => ({ text }),
    file: (filename, raw) => ({ filename, raw }),
    link: (url) => ({ url }),
    params: ({ parts, session, accept, webhook }) => ({
      message: { messageId: randomUUID(), role: 'ROLE_USER', parts, contextId: session },
      configuration: { acceptedOutputModes: accept, taskPushNotificationConfig: webhook },
    }),
  },
  '0.3': {
    names: {
      send: 'message/send',
      stream: 'message/stream',
      get: 'tasks/get',
      cancel: 'tasks/cancel',
      follow: 'tasks/resubscribe',
    },
    text: (text) => ({ kind: 'text', text }),
    file: (name, bytes) => ({ kind: 'file', file: { name, bytes } }),
    link: (uri) => ({ kind: 'file', file: { uri } }),
    params: ({ parts, session, accept, webhook }) => ({
      message: { kind: 'message', messageId: randomUUID(), role: 'user', parts, contextId: session },
      configuration: { blocking: true, acceptedOutputModes: accept, pushNotificationConfig: webhook },
    }),
  },
  '0.1': {
    names: {
      send: 'tasks/send',
      stream: 'tasks/sendSubscribe',
      get: 'tasks/get',
      cancel: 'tasks/cancel',
      follow: 'tasks/resubscribe',
    },
    text: (text) => ({ type: 'text', text, metadata: null }),
    file: (name, bytes) => ({ type: 'file', file: { name, bytes, mimeType: null, uri: null } }),
    link: (uri) => ({ type: 'file', file: { uri } }),
    params: ({ parts, session = null, accept = null, webhook = null, id = randomUUID() }) => ({
      id,
      sessionId: session,
      message: { role: 'user', parts, metadata: null },
      acceptedOutputModes: accept,
      pushNotification: webhook,
      historyLength: null,
    }),
  },
}

export const ALL_DIALECTS = Object.keys(DIALECTS)

/** A task or a stream event, whichever dialect it came in. */
export function gist(result) {
  const item = result.task ?? result.statusUpdate ?? result.artifactUpdate ?? result
  const artifact = item.artifact ?? item.artifacts?.[0]
  return {
    id: item.taskId ?? item.id,
    session: item.contextId ?? item.sessionId,
    state: item.status?.state.replace('TASK_STATE_', '').toLowerCase(),
    note: item.status?.message?.parts[0].text,
    text: artifact?.parts[0].text,
    data: artifact?.parts.find((part) => part.data)?.data,
    lines: artifact?.metadata,
    wire: result,
  }
}

async function* frames(response) {
  let rest = ''
  for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
    const parts = (rest + chunk).split('\n\n')
    rest = parts.pop()
    for (const data of parts.map((part) => /^data: (.*)$/m.exec(part)?.[1]).filter(Boolean)) yield JSON.parse(data)
  }
}

/** A JSON-RPC client written from the specification, with no SDK. An error reply rejects with the error object. */
export function a2aClient(url, token, version) {
  const dialect = DIALECTS[version]
  const post = (method, params, signal?) =>
    fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json', authorization: `Bearer ${token}`, ...dialect.headers },
      body: JSON.stringify({ jsonrpc: '2.0', id: 7, method, params }),
      signal,
    })
  const resultOf = ({ result, error }) => (error ? Promise.reject(error) : result)
  const rpc = async (method, params) => resultOf(await (await post(method, params)).json())
  const paramsOf = (text, { files = {}, parts = [], ...options } = {}) =>
    dialect.params({
      ...options,
      parts: [
        ...(text ? [dialect.text(text)] : []),
        ...Object.entries(files).map(([name, content]) => dialect.file(name, base64(content))),
        ...parts,
      ],
    })
  async function* events(method, params, signal?) {
    for await (const frame of frames(await post(method, params, signal))) yield gist(await resultOf(frame))
  }
  return {
    dialect,
    rpc,
    paramsOf,
    send: (text, options?) => rpc(dialect.names.send, paramsOf(text, options)).then(gist),
    stream: (text, options = {}) => events(dialect.names.stream, paramsOf(text, options), options.signal),
    follow: (id) => events(dialect.names.follow, { id }),
    get: (id) => rpc(dialect.names.get, { id, historyLength: 10 }).then(gist),
    cancel: (id) => rpc(dialect.names.cancel, { id }).then(gist),
  }
}
