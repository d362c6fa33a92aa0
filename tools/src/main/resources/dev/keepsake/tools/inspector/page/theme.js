// Light or dark. The system decides until the button is pressed.
export function offerThemes(button) {
  let dark;
  function apply(wanted) {
    dark = wanted;
    document.documentElement.dataset.theme = dark ? "dark" : "light";
    button.textContent = dark ? "Light" : "Dark";
    button.title = `Switch to the ${button.textContent.toLowerCase()} theme`;
  }
  const system = matchMedia("(prefers-color-scheme: dark)");
  const chosen = localStorage.getItem("theme");
  apply(chosen ? chosen === "dark" : system.matches);
  system.onchange = () => apply(system.matches);
  button.onclick = () => {
    apply(!dark);
    localStorage.setItem("theme", document.documentElement.dataset.theme);
  };
}
