// Texts too large for localStorage, which holds about 5 MB for the whole site, are kept in IndexedDB.

const storeName = "texts";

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

export async function deleteTexts(prefix: string): Promise<void> {
  await transact("readwrite", (store) => store.delete(IDBKeyRange.bound(prefix, `${prefix}\uffff`)));
}
