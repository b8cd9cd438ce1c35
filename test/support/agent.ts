import { a2aClient } from './a2a'
import { startCore } from './core'

/** A core that serves A2A on a free port. `serve` starts it again, after `stop` or `reopen`. */
export async function startAgent({ serve: first = {}, before = async () => {}, ...options } = {}) {
  const core = await startCore(options)
  await before(core)
  const agent = {
    ...core,
    client: (version) => a2aClient(agent.url, agent.token, version),
    serve: (request = {}) =>
      new Promise((resolve, reject) => {
        const stopper = new AbortController()
        const onEvent = ({ type, url, token }) => {
          if (type !== 'serving') return
          const stop = () => {
            stopper.abort()
            return served
          }
          resolve(Object.assign(agent, { url, token, stop }))
        }
        const served = core
          .call('agent.serve', { port: 0, ...request }, { signal: stopper.signal, onEvent })
          .catch(reject)
      }),
  }
  return agent.serve(first)
}
