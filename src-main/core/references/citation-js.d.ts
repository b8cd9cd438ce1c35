// The parts of Citation.js that Pincite uses. It comes without types.
declare module '@citation-js/core' {
  type Engine = {
    updateItems(ids: string[]): void
    makeCitationCluster(items: object[]): string
    makeBibliography(): [unknown, string[]]
  }
  type Csl = {
    styles: { add(name: string, xml: string): void }
    engine(items: object[], style: string, locale: string, format: 'text'): Engine
  }
  export const plugins: {
    input: { data(text: string, type: string): unknown[]; chain(data: unknown, options: object): unknown[] }
    config: { get(name: '@csl'): Csl }
  }
}
declare module '@citation-js/plugin-bibtex'
declare module '@citation-js/plugin-csl'
declare module '@citation-js/plugin-ris'
declare module '*.csl?raw' {
  const xml: string
  export default xml
}
