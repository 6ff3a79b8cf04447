/* The API key, and where it is kept. Where the browser blocks storage, it lasts until the page is
 * loaded again. */

const STORAGE_NAME = "precedent.key";

let key = "";
let isRemembered = false;

/** @param {() => void} use */
function withStorage(use) {
  try {
    use();
  } catch {
    isRemembered = false;
  }
}

withStorage(() => {
  const remembered = localStorage.getItem(STORAGE_NAME);
  isRemembered = remembered !== null;
  key = sessionStorage.getItem(STORAGE_NAME) ?? remembered ?? "";
});

export const apiKey = () => key;

export const isKeyRemembered = () => isRemembered;

/**
 * @param {string} newKey empty to forget the key
 * @param {boolean} remembers whether it outlasts this tab
 */
export function saveKey(newKey, remembers) {
  [key, isRemembered] = [newKey, remembers];
  withStorage(() => {
    localStorage.removeItem(STORAGE_NAME);
    sessionStorage.removeItem(STORAGE_NAME);
    if (key) (remembers ? localStorage : sessionStorage).setItem(STORAGE_NAME, key);
  });
}
