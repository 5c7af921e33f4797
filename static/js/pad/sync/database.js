/** IndexedDB, as promises. */

export class Database {
  /** @type {Promise<IDBDatabase> | null} */
  #connection = null;

  /**
   * `keyPaths` gives the key of each store, by the store's name.
   * @param {string} name
   * @param {Record<string, string>} keyPaths
   */
  constructor(name, keyPaths) {
    this.name = name;
    this.keyPaths = keyPaths;
  }

  /**
   * Runs one transaction on all the stores, and resolves once that is on the disk.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(transaction: IDBTransaction) => IDBRequest<T> | void} work
   * @returns {Promise<T | undefined>} The result of the request that `work` returns.
   */
  async run(mode, work) {
    try {
      return await this.#attempt(mode, work);
    } catch {
      // Safari closes the database of a tab that is in the background, so open it again.
      this.#connection = null;
      return this.#attempt(mode, work);
    }
  }

  /** @type {Database["run"]} */
  async #attempt(mode, work) {
    this.#connection ??= this.#open();
    const stores = Object.keys(this.keyPaths);
    const transaction = (await this.#connection).transaction(stores, mode, {
      durability: "strict",
    });
    const request = work(transaction);
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request?.result);
      transaction.onabort = () => reject(transaction.error);
    });
  }

  /** @returns {Promise<IDBDatabase>} */
  #open() {
    return new Promise((resolve, reject) => {
      const request = indexedDB.open(this.name);
      request.onupgradeneeded = () => {
        for (const [store, keyPath] of Object.entries(this.keyPaths)) {
          request.result.createObjectStore(store, { keyPath });
        }
      };
      request.onerror = () => reject(request.error);
      request.onsuccess = () => resolve(request.result);
    });
  }
}
