/** What an embedder reads of a passage. It is LlamaIndex's own layout of a node, so exported vectors fit their nodes. */
export const embeddedText = ({ title, context, text }: { title: string; context: string; text: string }) =>
  `${context ? `context: ${context}\n` : ''}title: ${title}\n\n${text}`.trim()
