// Long tables get a filter, and headers that sort. Without this script they are plain tables.
for (const table of document.querySelectorAll("table.long")) {
  const body = table.tBodies[0], headers = [...table.tHead.rows[0].cells];
  const filter = Object.assign(document.createElement("input"), {type: "search", placeholder: "Filter the rows"});
  filter.setAttribute("aria-label", filter.placeholder);
  table.parentElement.before(filter);
  filter.oninput = () => {
    const words = filter.value.toLowerCase().split(/\s+/);
    for (const row of body.rows) {
      const text = [...row.cells].map(cell => cell.textContent.toLowerCase()).join(" ");
      row.hidden = !words.every(word => text.includes(word));
    }
  };
  headers.forEach((header, column) => {
    const button = Object.assign(document.createElement("button"), {textContent: header.textContent});
    header.replaceChildren(button);
    button.onclick = () => {
      const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      headers.forEach(other => other.removeAttribute("aria-sort"));
      header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      const text = row => row.cells[column].textContent;
      const number = row => parseFloat(text(row).replace(/^[\x3c>]/, ""));
      const order = (a, b) => number(a) - number(b) || text(a).localeCompare(text(b), "en", {numeric: true});
      body.append(...[...body.rows].sort((a, b) => !text(a) - !text(b) || sign * order(a, b)));
    };
  });
}
