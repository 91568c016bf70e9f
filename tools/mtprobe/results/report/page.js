const STEP = 50;
const selects = [...document.querySelectorAll("#filters select")];
const search = document.querySelector("#filters input");
const more = document.querySelector("#more");
const cards = [...document.querySelectorAll("article")].map((card) => [card, card.textContent.toLowerCase()]);
let room = STEP;

function has(card, select) {
  return (card.getAttribute(`data-${select.dataset.facet}`) ?? "").split("\n").includes(select.value);
}

function show() {
  const words = search.value.toLowerCase();
  const chosen = selects.filter((select) => select.value);
  let matches = 0;
  for (const [card, text] of cards) {
    const isMatch = text.includes(words) && chosen.every((select) => has(card, select));
    matches += isMatch;
    card.hidden = !isMatch || matches > room;
  }
  document.querySelector("#shown").textContent = matches;
  more.hidden = matches <= room;
}

if (cards.length) {
  document.querySelector("#filters").addEventListener("input", () => {
    room = STEP;
    show();
  });
  more.addEventListener("click", () => {
    room *= 4;
    show();
  });
  show();
}
