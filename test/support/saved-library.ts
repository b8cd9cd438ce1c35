export const EMBEDDER = { name: 'letters', capabilities: ['embedding'] }

/** An Ollama whose embedder counts letters, so that saved vectors can be searched again with no model. */
export const LETTER_COUNTING = {
  models: [EMBEDDER],
  embed: (text) => [...'aeiounrst'].map((letter) => text.split(letter).length),
}

/** All that a user can get out of a library without reading its files again. */
export async function contentsOf(call) {
  const each = async (list, method, request) =>
    Promise.all((await call(list, {})).map((item) => call(method, request(item))))
  const { library, embedChoice } = await call('status', {})
  return {
    library,
    embedChoice,
    documents: await call('library.list', {}),
    views: await each('library.list', 'library.view', ({ docId }) => ({ docId, withText: true })),
    passages: await each('library.list', 'index.show', ({ docId }) => ({ doc: docId })),
    chats: await each('chats.list', 'chats.get', ({ id }) => ({ id })),
    tables: await each('tables.list', 'tables.get', ({ id }) => ({ id })),
    grids: await each('tables.list', 'tables.grid', ({ id }) => ({ id })),
    notes: await call('notes.list', {}),
    templates: (await call('templates.list', {})).filter(({ language }) => language === null),
    citationStyle: await call('references.style', {}),
    folders: await call('folders.list', {}),
    tasks: await call('agent.tasks', {}),
  }
}
