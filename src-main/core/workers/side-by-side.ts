/** Works through the items, `lanes` at a time. After a failure none is started, and it is thrown once the rest have ended. */
export async function sideBySide<T>(
  lanes: number,
  items: Iterable<T>,
  work: (item: T) => Promise<void>,
): Promise<void> {
  const queue = items[Symbol.iterator]()
  const failures: unknown[] = []
  async function lane(): Promise<void> {
    for (let next = queue.next(); !next.done && failures.length === 0; next = queue.next()) await work(next.value)
  }
  await Promise.all(Array.from({ length: lanes }, () => lane().catch((error) => failures.push(error))))
  if (failures.length > 0) throw failures[0]
}
