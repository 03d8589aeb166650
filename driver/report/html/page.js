// page.js - The conveniences of a report's page, which is whole without them.
"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];

// A card lights its line and the code that its notes point at; a mark lights its twins.
let lit = [];
function light(event) {
    const mark = event.target.closest("[data-mark]"), card = event.target.closest(".card");
    const marks = mark ? [mark] : card ? all("[data-mark]", card) : [];
    lit.forEach(element => element.classList.remove("lit"));
    lit = marks.flatMap(each => all(`[data-mark="${each.dataset.mark}"]`));
    if (card)
        lit.push(document.getElementById(card.dataset.line));
    lit.forEach(element => element.classList.add("lit"));
}
document.body.addEventListener("pointerover", light);
document.body.addEventListener("focusin", light);

// The legend chooses which kinds of loop the table lists and the keys visit.
const chosen = new Set();
const isChosen = element => !chosen.size || [...chosen].some(kind => element.classList.contains(kind));
for (const button of all(".legend button")) {
    button.disabled = false;
    button.setAttribute("aria-pressed", false);
    button.addEventListener("click", () => {
        if (!chosen.delete(button.value))
            chosen.add(button.value);
        button.setAttribute("aria-pressed", chosen.has(button.value));
        all(".index tbody tr").forEach(row => row.hidden = !isChosen(row));
    });
}
document.getElementById("keys")?.removeAttribute("hidden");

// A link opens what it leads into.
function reveal(target) {
    for (let fold = target?.closest("details"); fold; fold = fold.parentElement.closest("details"))
        fold.open = true;
    if (target?.matches(".card"))
        target.querySelector("summary").focus({preventScroll: true});
}
const revealTarget = () => reveal(document.getElementById(location.hash.slice(1)));
addEventListener("hashchange", revealTarget);
revealTarget();

// The keys go on from the card that was last visited, or else from the top of the window.
const cards = all(".card[id]");
function neighbour(step) {
    const isBelowTop = card => card.getBoundingClientRect().bottom > 0;
    const visited = document.activeElement.closest(".card[id]") ?? all(".card:target")[0];
    let at;
    if (visited && isBelowTop(visited) && visited.getBoundingClientRect().top < innerHeight)
        at = cards.indexOf(visited) + step;
    else
        at = (cards.some(isBelowTop) ? cards.findIndex(isBelowTop) : cards.length) - (step < 0);
    while (cards[at] && !isChosen(cards[at]))
        at += step;
    return cards[at];
}
addEventListener("keydown", event => {
    const step = {n: 1, p: -1}[event.key];
    const card = step && !event.ctrlKey && !event.metaKey && !event.altKey && neighbour(step);
    if (card) {
        location.replace("#" + card.id);
        reveal(card);
    }
});

// On paper a card cannot be opened.
let closedCards = [];
addEventListener("beforeprint", () => {
    closedCards = all(".card:not([open])");
    closedCards.forEach(card => card.open = true);
});
addEventListener("afterprint", () => closedCards.forEach(card => card.open = false));
