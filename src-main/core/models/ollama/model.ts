import type { EngineModel } from '../chat-model'
import { PREFERRED_FAMILIES } from './catalogue'
import type { OllamaModel, OllamaServer } from './server'
import { alwaysThinks, settingsFor } from './settings'

function thinkingOf(model: OllamaModel): EngineModel['thinking'] {
  if (alwaysThinks(model)) return 'apart'
  return model.capabilities.includes('thinking') && !PREFERRED_FAMILIES.test(model.name) ? 'maybeAloud' : 'never'
}

export const ollamaChatModel = (server: OllamaServer, model: OllamaModel): EngineModel => ({
  name: model.name,
  engine: 'ollama',
  parameters: model.parameters,
  contextTokens: model.contextTokens,
  languages: model.languages,
  sentTo: server.isRemote ? server.address : null,
  lanes: 1,
  thinking: thinkingOf(model),
  async load(contextTokens, signal) {
    const request = { model: model.wireName, ...settingsFor(model, contextTokens) }
    await (await server.request('/api/generate', request, signal)).text()
  },
  write: async (messages, options) => (await import('./chat')).writeWithOllama(server, model, messages, options),
})
