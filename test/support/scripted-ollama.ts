import { json } from 'node:stream/consumers'
import { listen } from './loopback.ts'

export const SMALL = { name: 'small:1b', parameters: 1e9 }
export const CAPABLE = { name: 'capable:9b', parameters: 9e9 }

/** The label under which a prompt shows the line that holds these words, such as "L7". */
export function labelOf(prompt, words) {
  const line = prompt.split('\n').findLast((row) => /^L\d+: /.test(row) && row.includes(words))
  if (!line) throw new Error(`The model was not shown "${words}"`)
  return line.split(':')[0]
}

function describe({ parameters = 1e8, context = 32_768, capabilities = ['completion'], remoteInDetails }) {
  const model_info = { 'general.architecture': 'x', 'general.parameter_count': parameters, 'x.context_length': context }
  return { capabilities, model_info, remote_host: remoteInDetails }
}

async function stream(response, { text = '', end = 'stop' }, promptTokens, tokensPerSecond = 100) {
  const line = (chunk) => Buffer.from(`${JSON.stringify(chunk)}\n`)
  for (const content of text.match(/.{1,12}/gsu) ?? []) {
    const bytes = line({ message: { role: 'assistant', content }, done: false })
    // Cut inside the content, so that a multi-byte character arrives in two pieces.
    const cut = bytes.indexOf('"content":"') + 12
    for (const piece of [bytes.subarray(0, cut), bytes.subarray(cut)])
      await new Promise((done) => response.write(piece, () => setImmediate(done)))
  }
  if (end === 'hang') return
  if (end === 'malformed') return void response.end('\x1b]0;title\x07 not JSON\n')
  if (end === 'drip' || end === 'endless') {
    // The words differ, or the reply would be stopped as a loop before it reached any limit.
    let count = 0
    const next = () =>
      line({ message: { role: 'assistant', content: end === 'drip' ? '' : `${count++} ` }, done: false })
    const timer = setInterval(() => response.write(Array.from({ length: 50 }, next).join('')), 20)
    return void response.on('close', () => clearInterval(timer))
  }
  if (end === 'cut') return void response.destroy()
  if (end === 'silence') return void response.end()
  if (end === 'error') return void response.end(line({ error: 'the runner crashed' }))
  const message = { role: 'assistant', content: '' }
  response.end(
    line({
      message,
      done: true,
      done_reason: end,
      prompt_eval_count: promptTokens,
      prompt_eval_duration: (promptTokens * 1e9) / tokensPerSecond,
      eval_count: 9,
    }),
  )
}

/**
 * Stands in for Ollama. `reply(prompt)` gives the text, `{ text, end }` or `{ status, error }`; `end` is stop, length,
 * cut, silence, error, hang, malformed, drip or endless. `embed(text)` gives a vector. `pull(name, send, response)` answers a download. Set `down` to drop every connection.
 */
export async function scriptedOllama(script = {}) {
  const ollama = { models: [], reply: () => '', embed: () => [1], down: false, requests: [], abandoned: 0, ...script }
  const { host, close } = await listen(async (request, response) => {
    if (ollama.down) return request.socket.destroy()
    const body = request.method === 'POST' ? await json(request) : {}
    const send = (value, status = 200) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value))
    const prompt = body.messages?.map(({ content }) => content).join('\n')
    ollama.requests.push({ path: request.url, body, prompt })
    if (request.url === '/api/version') return send({ version: ollama.version ?? '0.24.0' })
    if (request.url === '/api/tags') {
      return send({
        models: ollama.models.map(({ name, digest = name, size = 1e9, remote_host }) => ({
          name,
          digest,
          size,
          remote_host,
        })),
      })
    }
    if (request.url === '/api/pull')
      return ollama.pull(body.model, (update) => response.write(`${JSON.stringify(update)}\n`), response)
    const model = ollama.models.find(({ name }) => name === body.model?.replace(/:local$/, ''))
    if (!model) return send({ error: `model '${body.model}' not found` }, 404)
    if (request.url === '/api/show') return send(describe(model))
    if (request.url === '/api/generate') return send({ done: true, done_reason: 'load' })
    if (request.url === '/api/embed') {
      const isTooLong = body.input.some((text) => text.length > (model.maxChars ?? Number.POSITIVE_INFINITY))
      return isTooLong
        ? send({ error: 'the input length exceeds the context length' }, 400)
        : send({ embeddings: body.input.map(ollama.embed) })
    }
    let reply
    try {
      reply = await ollama.reply(prompt)
    } catch (error) {
      reply = { status: 500, error: error.message }
    }
    if (reply.status) return send({ error: reply.error }, reply.status)
    response.on('close', () => response.writableEnded || ollama.abandoned++)
    await stream(
      response,
      typeof reply === 'string' ? { text: reply } : reply,
      Math.ceil(prompt.length / 4),
      ollama.tokensPerSecond,
    )
  })
  const chats = () => ollama.requests.filter(({ path }) => path === '/api/chat')
  return Object.assign(ollama, { host, close, chats })
}
