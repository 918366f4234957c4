// @ts-check
// Light or dark follows the system, until the button chooses otherwise.
const page = document.documentElement;
const system = matchMedia("(prefers-color-scheme: dark)");

page.dataset.theme = localStorage.getItem("theme") ?? "";
document.getElementById("theme")?.addEventListener("click", () => {
  page.dataset.theme = page.dataset.theme ? "" : system.matches ? "light" : "dark";
  localStorage.setItem("theme", page.dataset.theme);
});
