// Light or dark. The system decides until the button is pressed.

// A cookie, unlike localStorage, is shared by all ports, and each start takes a new one.
const COOKIE = "keepsake-theme";
const YEAR_SECONDS = 365 * 24 * 3600;

export function offerThemes(button) {
  let dark;
  function apply(wanted) {
    dark = wanted;
    document.documentElement.dataset.theme = dark ? "dark" : "light";
    button.textContent = dark ? "Light" : "Dark";
    button.title = `Switch to the ${button.textContent.toLowerCase()} theme`;
  }
  const system = matchMedia("(prefers-color-scheme: dark)");
  function follow() {
    const chosen = document.cookie.match(`${COOKIE}=(dark|light)`)?.[1];
    apply(chosen ? chosen === "dark" : system.matches);
  }
  follow();
  system.onchange = follow;
  button.onclick = () => {
    apply(!dark);
    const { theme } = document.documentElement.dataset;
    document.cookie = `${COOKIE}=${theme}; max-age=${YEAR_SECONDS}; path=/; samesite=strict`;
  };
}
