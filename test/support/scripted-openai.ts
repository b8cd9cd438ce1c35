import { json } from 'node:stream/consumers'
import { listen } from './loopback.ts'

/** Stands in for an OpenAI-compatible server that says nothing of its model. `reply(prompt)` gives the deltas to stream. */
export async function scriptedOpenai(reply) {
  const server = { chats: [], mostAtOnce: 0 }
  let atOnce = 0
  const { host, close } = await listen(async (request, response) => {
    if (request.url === '/v1/models') return response.end(JSON.stringify({ data: [{ id: 'served' }] }))
    if (request.url !== '/v1/chat/completions') return response.writeHead(404).end()
    const body = await json(request)
    server.chats.push({ body, authorization: request.headers.authorization })
    server.mostAtOnce = Math.max(server.mostAtOnce, ++atOnce)
    const deltas = await reply(body.messages.map(({ content }) => content).join('\n'))
    atOnce--
    const send = (chunk) => response.write(`data: ${JSON.stringify(chunk)}\n\n`)
    for (const delta of deltas) {
      if (delta === 'hang up') return response.end()
      send({ choices: [{ delta }] })
    }
    send({ choices: [{ delta: {}, finish_reason: 'stop' }] })
    send({ usage: { prompt_tokens: 120, completion_tokens: 7 } })
    response.end('data: [DONE]\n\n')
  })
  return Object.assign(server, { url: `http://${host}/v1`, close })
}
