import { Template } from '@huggingface/jinja'

export const PROBE = 'PINCITE_PROBE'

const afterProbe = (prompt: string) => prompt.slice(prompt.lastIndexOf(PROBE))

/**
 * Many models are kept from thinking by an empty thought that their template puts at the start of a reply.
 * node-llama-cpp leaves that out for families that it does not know. `wrapped` is its prompt for the question `PROBE`.
 */
export function emptyThoughtLeftOut(template: string | undefined, wrapped: string): string {
  let own: string
  try {
    const messages = [{ role: 'user', content: PROBE }]
    const variables = { messages, add_generation_prompt: true, enable_thinking: false, bos_token: '', eos_token: '' }
    own = afterProbe(new Template(template ?? '').render(variables))
  } catch {
    return ''
  }
  const given = afterProbe(wrapped)
  const rest = own.startsWith(given) ? own.slice(given.length) : ''
  return /^\s*<([^<>]+)>\s*<\/\1>\s*$/.test(rest) ? rest : ''
}
