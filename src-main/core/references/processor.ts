import { plugins } from '@citation-js/core'
import '@citation-js/plugin-csl'
import legal from './legal.csl?raw'

const CSL_NAMES = { apa: 'apa', harvard: 'harvard1', legal: 'legal' }

const csl = plugins.config.get('@csl')
csl.styles.add('legal', legal)

/** Citation.js keeps one engine for each style, so this one is to be used at once. */
export function processorOver(items: { id: string }[], style: keyof typeof CSL_NAMES) {
  const engine = csl.engine(items, CSL_NAMES[style], 'en-US', 'text')
  engine.updateItems(items.map(({ id }) => id))
  return {
    cite: (item: { id: string }) => engine.makeCitationCluster([item]),
    bibliography: () => engine.makeBibliography()[1].map((entry) => entry.trim()),
  }
}
