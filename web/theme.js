/* Light or dark: the reader's choice, or else the system's. This is no module, since a module runs
 * after the first paint and the other theme would flash. */
{
  const STORAGE_NAME = "precedent.theme";
  const root = document.documentElement;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const systemTheme = () => (prefersDark.matches ? "dark" : "light");

  /** @param {string} theme */
  const apply = (theme) => {
    root.dataset.theme = theme;
    dispatchEvent(new Event("themechange"));
  };

  const restore = () => {
    try {
      apply(localStorage.getItem(STORAGE_NAME) ?? systemTheme());
    } catch {
      apply(systemTheme()); // the browser blocks storage
    }
  };

  /* Choosing what the system has means following the system again. */
  const toggle = () => {
    const theme = root.dataset.theme === "dark" ? "light" : "dark";
    apply(theme);
    if (theme === systemTheme()) localStorage.removeItem(STORAGE_NAME);
    else localStorage.setItem(STORAGE_NAME, theme);
  };

  restore();
  prefersDark.addEventListener("change", restore);
  addEventListener("DOMContentLoaded", () =>
    document.getElementById("theme-button")?.addEventListener("click", toggle),
  );
}
