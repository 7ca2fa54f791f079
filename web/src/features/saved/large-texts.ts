// Texts too large for localStorage, which holds about 5 MB for the whole site, are kept in IndexedDB.

const storeName = "texts";
/** How much text a record holds itself, and the length up to which a reference would save too little. */
const recordLength = 150_000;
const shortestText = 500;

function transact<Value>(mode: IDBTransactionMode, ask: (store: IDBObjectStore) => IDBRequest<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("haplab", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(storeName);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      try {
        const transaction = opening.result.transaction(storeName, mode);
        const request = ask(transaction.objectStore(storeName));
        transaction.oncomplete = () => resolve(request.result);
        transaction.onabort = () => reject(transaction.error);
      } catch (error) {
        reject(error);
      } finally {
        opening.result.close();
      }
    };
  });
}

export async function readText(key: string): Promise<string | undefined> {
  const text: unknown = await transact("readonly", (store) => store.get(key));
  return typeof text === "string" ? text : undefined;
}

export async function writeText(key: string, text: string): Promise<void> {
  await transact("readwrite", (store) => store.put(text, key));
}

export async function keysBefore(key: string): Promise<string[]> {
  return (await transact("readonly", (store) => store.getAllKeys(IDBKeyRange.upperBound(key)))).map(String);
}

export async function deleteTexts(keys: readonly string[]): Promise<void> {
  for (const key of keys) await transact("readwrite", (store) => store.delete(key));
}

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

/** The texts of a value that its record has no room for: first those that are stored already, then the longest. */
export function textsToKeepApart(value: unknown, stored: ReadonlyMap<string, unknown>): string[] {
  const texts = textsIn(value);
  let inline = texts.reduce((sum, text) => sum + text.length, 0);
  const apart: string[] = [];
  const byRank = (a: string, b: string) => Number(stored.has(b)) - Number(stored.has(a)) || b.length - a.length;
  for (const text of texts.filter(({ length }) => length > shortestText).sort(byRank)) {
    if (inline <= recordLength && !stored.has(text)) break;
    apart.push(text);
    inline -= text.length;
  }
  return [...new Set(apart)];
}
