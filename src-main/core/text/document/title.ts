import type { Document } from './document'

const MAX_TITLE_CHARS = 120

export const titleFromName = (name: string) =>
  name
    .replace(/\.\w{1,8}$/, '')
    .replaceAll('_', ' ')
    .slice(0, MAX_TITLE_CHARS)

/** A paper's own title, the opening heading where the format makes that a title, or else the file's name. */
export function titleOf({ blocks, lines, pages, paper }: Document, name: string): string {
  const [opening] = blocks
  const heading = pages.length === 0 && opening?.kind === 'heading' && opening.level === 1 ? lines[0]?.text : undefined
  return (paper?.title ?? heading)?.slice(0, MAX_TITLE_CHARS) ?? titleFromName(name)
}
