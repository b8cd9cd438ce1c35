import type { OllamaModel } from './server'

/** It takes a level of thinking, and ignores a plain no. */
export const alwaysThinks = ({ architecture, name }: OllamaModel) => /gpt-?oss/i.test(`${architecture} ${name}`)

/** Sent alike when a model is loaded and when it is asked, or Ollama would load it again. */
export const settingsFor = (model: OllamaModel, contextTokens: number) => ({
  think: alwaysThinks(model) ? 'low' : false,
  truncate: false,
  shift: false,
  keep_alive: '30m',
  options: { num_ctx: contextTokens },
})
