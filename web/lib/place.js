/* Where the reader is in a view: how far it is scrolled, and what has the focus. */

const CONTROLS = "a, button, input, select, textarea, summary, [tabindex]";

/** @param {Element} control */
const nameOf = (control) => control.id || `${control.getAttribute("href")} ${control.textContent}`;

/**
 * @param {HTMLElement} view
 * @param {string} name
 */
const controlsNamed = (view, name) => [...view.querySelectorAll(CONTROLS)].filter((each) => nameOf(each) === name);

/**
 * Gives a function that returns there. By then the view has been built anew, so the focus goes to
 * the control of the same name.
 * @param {HTMLElement} view
 */
export function markPlace(view) {
  const top = scrollY;
  const focused = document.activeElement ?? view;
  const name = nameOf(focused);
  const number = controlsNamed(view, name).indexOf(focused);
  return () => {
    const control = controlsNamed(view, name)[number];
    if (control instanceof HTMLElement) control.focus({ preventScroll: true });
    scrollTo(0, top);
  };
}
