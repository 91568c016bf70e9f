const selects = [...document.querySelectorAll("#filters select")];
const search = document.querySelector("#filters input");
const cards = [...document.querySelectorAll("article")].map((card) => [card, card.textContent.toLowerCase()]);

document.querySelector("#filters")?.addEventListener("input", () => {
  const words = search.value.toLowerCase();
  const chosen = selects.filter((select) => select.value);
  for (const [card, text] of cards) {
    card.hidden = !text.includes(words) || chosen.some((select) => card.dataset[select.dataset.facet] !== select.value);
  }
  document.querySelector("#shown").textContent = cards.filter(([card]) => !card.hidden).length;
});
