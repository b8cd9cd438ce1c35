import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import ts from 'typescript'
import { ROOT } from './workspace.ts'

function textOf(node) {
  if (ts.isStringLiteralLike(node)) return node.text
  if (ts.isJsxText(node)) return node.text.trim()
  return ts.isTemplateExpression(node)
    ? node.head.text + node.templateSpans.map(({ literal }) => `{}${literal.text}`).join('')
    : null
}

/** Every piece of text in these source files, with `{}` for each value in a template. */
export function phrasesIn(pattern, exclude = []) {
  const phrases = new Set()
  const visit = (node) => {
    // An Error that is not translated is for programmers, and a comparison is with a key's name or the like.
    const isInternal =
      ts.isImportDeclaration(node) || (ts.isNewExpression(node) && /^new Error\((?!\s*t\()/.test(node.getText()))
    const isComparison = ts.isBinaryExpression(node) && /^[!=]==$/.test(node.operatorToken.getText())
    if (isInternal || isComparison) return
    if (textOf(node)) phrases.add(textOf(node))
    ts.forEachChild(node, visit)
  }
  for (const file of globSync(pattern, { cwd: ROOT, exclude }))
    visit(ts.createSourceFile(file, readFileSync(join(ROOT, file), 'utf8'), ts.ScriptTarget.Latest, true))
  return [...phrases]
}
