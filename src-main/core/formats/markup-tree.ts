import { type Document, DomHandler } from 'domhandler'
import { Parser, type ParserOptions } from 'htmlparser2'
import { nestedTooDeeply } from './limits'

/** Old pages leave thousands of tags unclosed. As in a browser, those past this depth stand side by side. */
const TREE_DEPTH = 200
/** The parser's time grows with the square of the depth. */
const MOST_OPEN_TAGS = 20_000

class ShallowHandler extends DomHandler {
  #depth = 0

  override onopentag(name: string, attributes: Record<string, string>): void {
    if (++this.#depth > MOST_OPEN_TAGS) throw nestedTooDeeply()
    if (this.tagStack.length > TREE_DEPTH) super.onclosetag()
    super.onopentag(name, attributes)
  }

  override onclosetag(): void {
    // The root is on the stack too.
    const open = this.tagStack.length - 1
    if (open === TREE_DEPTH || open === this.#depth) super.onclosetag()
    this.#depth--
  }
}

/** HTML or XML as a tree that is shallow enough to be walked by recursion. */
export function parseMarkup(source: string, options: ParserOptions = {}): Document {
  const handler = new ShallowHandler(undefined, options)
  new Parser(handler, options).end(source)
  return handler.root
}
