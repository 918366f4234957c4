// Prints one cheat sheet without the rest of the study.
for (const button of document.querySelectorAll("button.print")) {
  button.addEventListener("click", () => {
    button.closest(".sheet").classList.add("printing");
    print();
  });
}
addEventListener("afterprint", () => {
  for (const sheet of document.querySelectorAll(".printing")) sheet.classList.remove("printing");
});
